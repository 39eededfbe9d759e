package example.office;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** An order as the office stores it. */
@Entity
public class OrderRecord {
  @Id long id;

  @Column(columnDefinition = "integer check (quantity > 0)")
  int quantity;
}
