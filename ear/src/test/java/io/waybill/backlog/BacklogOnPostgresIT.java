package io.waybill.backlog;

import io.waybill.testbed.Postgres;
import org.junit.jupiter.api.AfterAll;

class BacklogOnPostgresIT extends AbstractBacklogTest {
  private Postgres postgres;

  @Override
  void configureDatabase() {
    postgres = Postgres.start();
    server.with(postgres);
  }

  @AfterAll
  @Override
  void stopServer() {
    super.stopServer();
    postgres.close();
  }
}
