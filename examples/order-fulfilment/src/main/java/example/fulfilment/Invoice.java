package example.fulfilment;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;

/** An order's invoice. {@code orderId} has no unique constraint: Waybill prevents duplicates. */
@Entity
public class Invoice {
  @Id @GeneratedValue long id;
  long orderId;
  long customerId;
  long totalCents;
  String billingMonth = "";
  String trackingNumber = "";
}
