package io.waybill.worker;

import io.waybill.Job;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestArchives;
import io.waybill.testbed.Server;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jboss.shrinkwrap.api.asset.StringAsset;

/** Deploys {@link XaBookingWorker} with its own XA data source, and reads its rows. */
final class XaDatabaseFixture {
  private static final String DATA_SOURCE =
      """
      <datasources xmlns="http://www.jboss.org/ironjacamar/schema">
        <xa-datasource jndi-name="java:jboss/datasources/BooksDS" pool-name="BooksDS">
          <xa-datasource-property name="URL">%s</xa-datasource-property>
          <driver>h2</driver>
          <security><user-name>books</user-name><password>books</password></security>
        </xa-datasource>
      </datasources>
      """;

  private XaDatabaseFixture() {}

  static void deploy(Server server) throws SQLException {
    String url =
        "jdbc:h2:" + server.getDataDirectory().resolve("books") + ";DB_CLOSE_ON_EXIT=FALSE";
    try (Connection connection = DriverManager.getConnection(url, "books", "books");
        var statement = connection.createStatement()) {
      statement.execute("create table booking (entry varchar(100))");
    }
    var dataSource = new StringAsset(DATA_SOURCE.formatted(url));
    TestArchives.deploy(
        server,
        TestArchives.createWar("books", XaBookingWorker.class)
            .addAsWebInfResource(dataSource, "books-ds.xml"));
  }

  static List<String> readEntries(Server server) {
    Job audit = Job.of("auditing", "entries", null);
    return List.of(
        new RemoteEjbClient(server)
            .getWaybill()
            .request(audit, Duration.ofSeconds(30))
            .as(String[].class));
  }
}
