package example.fulfilment;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** A customer, who gets a statement each month. */
@Entity
public class Customer {
  @Id long id;
  String address = "";
}
