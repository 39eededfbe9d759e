package example.fulfilment;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;

/** The sum of one customer's invoices in one month. */
@Entity
public class Statement {
  @Id @GeneratedValue long id;
  long customerId;
  String billingMonth = "";
  long totalCents;
}
