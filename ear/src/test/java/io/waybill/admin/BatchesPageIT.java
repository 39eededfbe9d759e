package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.createQueue;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import org.junit.jupiter.api.Test;

class BatchesPageIT extends AbstractBrowserTest {
  @Test
  void operatorSeesWhatIsCollectedAndReleasesIt() {
    String queue = createQueue("{\"batchSize\": 10, \"batchAge\": \"3h\"}");
    REST.post("/queues/" + queue + "/jobs/bulk", "[{}, {}, {}]").assertSuccess();
    await().until(() -> REST.get("/queues/" + queue + "/batch").getJson().getInt("collected") == 3);

    clickLink("Batches");
    Locator rows =
        page.locator(
            "tr",
            new Page.LocatorOptions()
                .setHas(page.getByText(queue, new Page.GetByTextOptions().setExact(true))));
    assertThat(rows.locator("progress")).hasAttribute("value", "3");
    assertThat(rows).containsText("in 2h");
    assertAccessible();
    clickButton("Release now: " + queue);

    assertThat(rows.last()).containsText("Batch of 3");
    assertThat(findButton("Release now: " + queue)).isDisabled();
    REST.delete("/queues/" + queue).assertSuccess();
  }
}
