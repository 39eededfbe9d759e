package example.fulfilment;

import io.waybill.Job;
import io.waybill.Waybill;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Positive;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import java.util.List;

/** Accepts orders, maintains products and customers, and reports what the jobs have written. */
@Stateless
@Path("/")
@Produces("text/plain")
public class ShopResource {
  @PersistenceContext EntityManager entityManager;
  @Inject Waybill waybill;

  /** Commits the order and its job together, and returns the job's id. */
  @POST
  @Path("orders/{id}")
  public String createOrder(
      @PathParam("id") long id,
      @FormParam("customer") long customerId,
      @FormParam("sku") @NotBlank String sku,
      @FormParam("quantity") @Positive int quantity,
      @FormParam("card") @NotBlank String cardToken) {
    var order = new PurchaseOrder();
    order.id = id;
    order.customerId = getEntity(Customer.class, customerId).id;
    order.sku = sku;
    order.quantity = quantity;
    order.totalCents = quantity * getEntity(Product.class, sku).priceCents;
    order.cardToken = cardToken;
    entityManager.persist(order);
    return waybill.send(Job.of("fulfilment", "fulfil", id).withLabel("Order " + id)).toString();
  }

  @PUT
  @Path("products/{sku}")
  public void saveProduct(
      @PathParam("sku") String sku,
      @FormParam("priceCents") @Positive int priceCents,
      @FormParam("availableCount") int availableCount) {
    var product = new Product();
    product.sku = sku;
    product.priceCents = priceCents;
    product.availableCount = availableCount;
    entityManager.merge(product);
  }

  @GET
  @Path("products/{sku}/available")
  public int getAvailableCount(@PathParam("sku") String sku) {
    return getEntity(Product.class, sku).availableCount;
  }

  /** Imports lines of the form {@code id,address}. */
  @PUT
  @Path("customers")
  public void importCustomers(String lines) {
    for (String line : lines.lines().toList()) {
      String[] fields = line.split(",", 2);
      var customer = new Customer();
      customer.id = Long.parseLong(fields[0]);
      customer.address = fields[1];
      entityManager.merge(customer);
    }
  }

  @GET
  @Path("invoices")
  @Produces("application/json")
  public List<Object[]> listInvoices() {
    return entityManager
        .createQuery(
            "select i.orderId, i.totalCents, i.trackingNumber, i.billingMonth from Invoice i"
                + " order by i.orderId",
            Object[].class)
        .getResultList();
  }

  @GET
  @Path("statements/count")
  public long countStatements() {
    return entityManager
        .createQuery("select count(s) from Statement s", Long.class)
        .getSingleResult();
  }

  private <T> T getEntity(Class<T> type, Object id) {
    T entity = entityManager.find(type, id);
    if (entity == null) {
      throw new NotFoundException("There is no " + type.getSimpleName() + " " + id);
    }
    return entity;
  }
}
