package example.office;

import io.waybill.Job;
import io.waybill.Waybill;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;

/** Updates orders, and notifies the clerks. */
@Stateless
@Path("orders/{id}")
public class Orders {
  @PersistenceContext EntityManager entityManager;
  @Inject Waybill waybill;

  /** JPA writes at the commit, so the database may still reject the change after the publish. */
  @PUT
  public void updateOrder(@PathParam("id") long id, @FormParam("quantity") int quantity) {
    var order = new OrderRecord();
    order.id = id;
    order.quantity = quantity;
    entityManager.merge(order);
    waybill.publish(Job.of("changes", "order-changed", id));
  }

  @GET
  @Produces("text/plain")
  public int getQuantity(@PathParam("id") long id) {
    OrderRecord order = entityManager.find(OrderRecord.class, id);
    return order == null ? 0 : order.quantity;
  }
}
