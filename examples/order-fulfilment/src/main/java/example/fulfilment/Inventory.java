package example.fulfilment;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.persistence.PersistenceContext;

/** Reserves and releases an order's units, in the caller's transaction. Both are idempotent. */
@ApplicationScoped
public class Inventory {
  @PersistenceContext EntityManager entityManager;

  /** Returns false if too few units are available. */
  public boolean reserveStock(long orderId) {
    PurchaseOrder order = lockEntity(PurchaseOrder.class, orderId);
    Product product = lockEntity(Product.class, order.sku);
    if (!order.reserved && product.availableCount >= order.quantity) {
      product.availableCount -= order.quantity;
      order.reserved = true;
    }
    return order.reserved;
  }

  /** Has no effect unless the order has a reservation. */
  public void releaseStock(long orderId) {
    PurchaseOrder order = lockEntity(PurchaseOrder.class, orderId);
    if (order.reserved) {
      lockEntity(Product.class, order.sku).availableCount += order.quantity;
      order.reserved = false;
    }
  }

  private <T> T lockEntity(Class<T> type, Object id) {
    return entityManager.find(type, id, LockModeType.PESSIMISTIC_WRITE);
  }
}
