package io.waybill.harness;

import io.waybill.testbed.Server;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;

/** Executes SQL from inside a server, since no other process can open its H2 database. */
public final class SqlClient implements AutoCloseable {
  private final Server server;

  public SqlClient(Server server) {
    this.server = server;
    TestArchives.deploy(server, TestArchives.createWar("sql-client", SqlServlet.class));
  }

  public void executeSql(String sql) {
    RestClient.send(
            HttpRequest.newBuilder(server.resolveUri("/sql-client/sql"))
                .POST(BodyPublishers.ofString(sql)))
        .assertSuccess();
  }

  /** Makes the database reject each job row for which {@code condition} is false. */
  public void addJobConstraint(String condition) {
    executeSql("alter table job add constraint test_constraint check (%s)".formatted(condition));
  }

  public void dropJobConstraint() {
    executeSql("alter table job drop constraint if exists test_constraint");
  }

  @Override
  public void close() {
    server.undeploy("sql-client.war");
  }
}
