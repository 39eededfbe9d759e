package io.waybill.install;

import jakarta.annotation.Resource;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.Queue;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Another application on the server, with the stock login, datasource and a queue of its own. */
@WebServlet("/")
@JMSDestinationDefinition(
    name = "java:/jms/queue/tickets",
    interfaceName = "jakarta.jms.Queue",
    destinationName = "tickets")
public class CoDeployedApplication extends HttpServlet {
  private static final long serialVersionUID = 1L;

  @Resource transient DataSource database;
  @Inject transient JMSContext jms;

  @Resource(lookup = "java:/jms/queue/tickets")
  transient Queue tickets;

  @Resource(lookup = "java:/jms/queue/ExpiryQueue")
  transient Queue expired;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    request.login(StockWildFly.USER, StockWildFly.PASSWORD);
    jms.createProducer().send(tickets, "fresh");
    // The message has already expired when the broker tries to deliver it.
    jms.createProducer().setTimeToLive(1).setDeliveryDelay(20).send(tickets, "stale");
    try (Connection connection = database.getConnection();
        var reader = jms.createConsumer(tickets);
        var expiries = jms.createConsumer(expired)) {
      response
          .getWriter()
          .print(
              String.join(
                  " ",
                  request.getUserPrincipal().getName(),
                  connection.getMetaData().getDriverVersion(),
                  reader.receiveBody(String.class, 60_000),
                  expiries.receiveBody(String.class, 60_000)));
    } catch (SQLException e) {
      throw new ServletException(e);
    }
  }
}
