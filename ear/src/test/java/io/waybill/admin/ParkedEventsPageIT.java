package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.waybill.harness.RestClient;
import io.waybill.harness.SqlClient;
import io.waybill.harness.TestServers;
import org.junit.jupiter.api.Test;

class ParkedEventsPageIT extends AbstractBrowserTest {
  private final RestClient rest = new RestClient(TestServers.getShared());

  @Test
  void administratorFollowsTheWarningAndDiscardsOneEventAndReplaysTheOther() {
    rest.put("/queues/parked-page", "{\"pull\": true}").assertSuccess();
    String discardedJob;
    String replayedJob;
    try (var sql = new SqlClient(TestServers.getShared())) {
      sql.addJobConstraint("queue <> 'parked-page'");
      try {
        discardedJob = sendParkedJob(1);
        replayedJob = sendParkedJob(2);
      } finally {
        sql.dropJobConstraint();
      }
    }

    page.navigate("");
    assertThat(findMain()).containsText("2 ledger events could not be written");
    clickLink("Replay or discard them");
    assertThat(findMain()).containsText(discardedJob);
    assertThat(findMain()).containsText("TEST_CONSTRAINT");
    assertAccessible();
    page.locator("tbody a").first().click();
    clickButton("Discard the event");
    assertThat(findMain()).containsText("Discarded: 1. Parked now: 1.");
    clickButton("Replay");
    assertThat(findMain()).containsText("No parked events");

    assertEquals(404, rest.get("/jobs/" + discardedJob).getStatus());
    assertEquals("waiting", rest.get("/jobs/" + replayedJob).getJson().getString("state"));
    page.navigate("");
    assertThat(findMain()).not().containsText("ledger events");
  }

  private String sendParkedJob(int expectedTotal) {
    String id =
        rest.post("/queues/parked-page/jobs", "x").assertSuccess().getJson().getString("id");
    await().until(() -> rest.get("/parked-events").getJson().getInt("total") == expectedTotal);
    return id;
  }
}
