package io.waybill.history;

import io.waybill.harness.SqlClient;
import io.waybill.harness.TestServers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class LedgerOnH2IT extends AbstractLedgerTest {
  private static SqlClient sqlClient;

  LedgerOnH2IT() {
    super(TestServers.getShared(), sqlClient);
  }

  @BeforeAll
  static void createSleepFunction() {
    sqlClient = new SqlClient(TestServers.getShared());
    sqlClient.executeSql("create alias sleep_millis for 'java.lang.Thread.sleep(long)'");
  }

  @AfterAll
  static void dropSleepFunction() {
    sqlClient.executeSql("drop alias sleep_millis");
    sqlClient.close();
  }

  @Override
  String getSleepCondition() {
    return "sleep_millis(10) is null";
  }
}
