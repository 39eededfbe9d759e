package io.waybill.demo;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.mail.internet.AddressException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.util.Map;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Processes an order through printing and mail, each of which has its own failure modes. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class Fulfilment implements Worker {
  @Inject Waybill waybill;

  @Action(name = "accept-order", queue = "orders")
  public Map<String, Object> acceptOrder(Order order, Attempt attempt) throws InterruptedException {
    Simulation.simulateWork(40);
    attempt.log(
        "Reserved " + order.lines().size() + " articles in the " + order.region() + " store");
    waybill.send(
        TrafficGenerator.withOrderDetails(
            order, "Packing slip", Job.of("printing", "print-slip", order)));
    waybill.send(
        TrafficGenerator.withOrderDetails(
            order, "Confirmation", Job.of("mail", "confirm-order", order)));
    return Map.of("accepted", true, "total", order.total());
  }

  @Action(name = "print-slip", queue = "printing")
  public String print(Order order) throws InterruptedException, ConnectException {
    Simulation.simulateWork(350);
    if (order.number() % 17 == 0) {
      throw new ConnectException("The printer dock-" + order.region() + " refused the connection");
    }
    return "Printed on dock-" + order.region();
  }

  @Action(name = "confirm-order", queue = "mail")
  public String confirmOrder(Order order)
      throws InterruptedException, SocketTimeoutException, AddressException {
    Simulation.simulateWork(120);
    if (order.number() % 41 == 0) {
      throw new AddressException("Customer " + order.customer() + " has no mail address");
    } else if (Simulation.isOneIn(12)) {
      throw new SocketTimeoutException("The mail relay did not answer within 10 s");
    }
    return "250 OK";
  }

  @Action(name = "price-changed", queue = "search@prices")
  public void reindexArticle(Order.Line line) throws InterruptedException {
    Simulation.simulateWork(25);
  }

  @Action(name = "price-changed", queue = "storefront@prices", selector = "quantity > 2")
  public void refreshStorefront(Order.Line line) throws InterruptedException {
    Simulation.simulateWork(60);
  }
}
