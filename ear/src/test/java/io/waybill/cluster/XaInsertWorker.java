package io.waybill.cluster;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.annotation.Resource;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** A transactional worker that writes a row and sends two jobs, by the facade and by plain JMS. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class XaInsertWorker implements Worker {
  @Resource(lookup = "java:jboss/datasources/TillDS")
  DataSource dataSource;

  @Inject Waybill waybill;
  @Inject JMSContext jms;

  @Action(name = "sell", queue = "*-sales")
  public void sell(String sale, Attempt attempt) throws SQLException {
    // Every other sale commits in a step's transaction, apart from its job's acknowledgement.
    if (Integer.parseInt(sale) % 2 == 0) {
      insertSale(sale, attempt);
    } else {
      attempt.runStep("sell", () -> insertSale(sale, attempt));
    }
  }

  private void insertSale(String sale, Attempt attempt) throws SQLException {
    try (Connection connection = dataSource.getConnection();
        var insert = connection.prepareStatement("insert into sale values (?, ?)")) {
      insert.setString(1, attempt.queue());
      insert.setString(2, sale);
      insert.executeUpdate();
    }
    waybill.send(Job.of(attempt.queue() + "-receipts", "echo", null).withCorrelationId(sale));
    jms.createProducer()
        .setProperty("action", "echo")
        .setJMSCorrelationID(sale)
        .send(jms.createQueue("waybill." + attempt.queue() + "-copies"), sale);
  }
}
