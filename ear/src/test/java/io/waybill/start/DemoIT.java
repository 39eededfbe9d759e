package io.waybill.start;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.harness.RestClient;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class DemoIT {
  @Test
  void demoShowsVariedJobsAndDoesNotTouchTheRealData() {
    try (Server server =
        TestServers.createDedicated()
            .with("WAYBILL_DB_URL", "jdbc:postgresql://127.0.0.1:1/real")
            .asDemo()
            .start()) {
      var rest = new RestClient(server);

      await()
          .atMost(Duration.ofMinutes(2))
          .pollInterval(Duration.ofMillis(500))
          .untilAsserted(() -> {
            for (String search :
                List.of(
                    "queue=mail&state=succeeded",
                    "queue=images&state=succeeded",
                    "queue=warehouse&state=succeeded",
                    "queue=search@prices&state=succeeded",
                    "queue=invoices&state=waiting",
                    "property=schedule=stock-count",
                    "state=retrying,failed")) {
              assertThat(rest.get("/jobs?" + search).assertSuccess().getJson().getJsonArray("jobs"))
                  .as(search)
                  .isNotEmpty();
            }
          });
      assertThat(rest.get("/workers").getText()).contains("Fulfilment.print");
      assertThat(rest.get("/clients").getText()).contains("warehouse-scanner");
      assertThat(server.getDataDirectory()).doesNotExist();
    }
  }
}
