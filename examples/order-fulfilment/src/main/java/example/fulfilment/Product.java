package example.fulfilment;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** A product, and how many units of it are not reserved. */
@Entity
public class Product {
  @Id String sku = "";
  long priceCents;
  int availableCount;
}
