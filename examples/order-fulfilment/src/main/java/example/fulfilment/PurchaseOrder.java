package example.fulfilment;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** An order for one product. */
@Entity
public class PurchaseOrder {
  @Id long id;
  long customerId;
  String sku = "";
  int quantity;
  long totalCents;
  String cardToken = "";
  boolean reserved;
}
