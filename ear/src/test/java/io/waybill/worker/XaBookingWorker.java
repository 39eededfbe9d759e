package io.waybill.worker;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.annotation.Resource;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** A transactional worker. Its table has no key, so a job that commits twice leaves two rows. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class XaBookingWorker implements Worker {
  @Resource(lookup = "java:jboss/datasources/BooksDS")
  DataSource dataSource;

  @Inject Waybill waybill;

  @Action(name = "book", queue = "booking")
  public void insertEntry(String entry) throws SQLException {
    try (Connection connection = dataSource.getConnection();
        var insert = connection.prepareStatement("insert into booking values (?)")) {
      insert.setString(1, entry);
      insert.executeUpdate();
    }
  }

  @Action(name = "book-then-throw-once", queue = "booking")
  public void insertThenThrowOnce(String entry, Attempt attempt) throws SQLException, IOException {
    insertEntry(entry + " in attempt " + attempt.number());
    waybill.send(Job.of("booking", "book", "receipt of attempt " + attempt.number()));
    if (attempt.number() == 1) {
      throw new IOException("a checked exception");
    }
  }

  @Action(name = "entries", queue = "auditing")
  public List<String> selectEntries() throws SQLException {
    var entries = new ArrayList<String>();
    try (Connection connection = dataSource.getConnection();
        var select = connection.prepareStatement("select entry from booking");
        var rows = select.executeQuery()) {
      while (rows.next()) {
        entries.add(rows.getString(1));
      }
    }
    return entries;
  }
}
