package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.createPullQueue;
import static io.waybill.http.RestFixture.generateName;
import static io.waybill.http.RestFixture.sendJob;
import static io.waybill.http.RestFixture.takeJob;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class QueuePagesIT extends AbstractBrowserTest {
  private final String name = generateName();

  @Test
  void operatorCreatesConfiguresAndPausesAQueue() {
    page.navigate("queues");
    findField("Name").fill(" " + name + " ");
    clickButton("Create the queue");

    findField("Concurrency").fill("many");
    findField("Retry delay").fill("2 Minutes");
    findField("Order by key").uncheck();
    clickButton("Save the settings");
    assertThat(findField("Concurrency"))
        .hasAccessibleDescription(Pattern.compile("\"many\" is not a whole number"));
    assertThat(findField("Retry delay")).hasValue("2 Minutes");
    assertAccessible();
    findField("Concurrency").fill("3");
    clickButton("Save the settings");
    clickButton("Pause");

    assertThat(findButton("Resume")).isVisible();
    var settings = REST.get("/queues/" + name).getJson().getJsonObject("settings");
    assertEquals(
        "3 2m false",
        settings.getInt("concurrency")
            + " "
            + settings.getString("retryDelay")
            + " "
            + settings.getBoolean("orderByKey"));
  }

  @Test
  void movingAQueuesJobsCountsThemFirst() {
    String from = createPullQueue();
    String to = createPullQueue();
    String id = sendJob(from, "", "work");
    page.navigate("queues/" + from);
    clickLink("Move jobs");
    clickButton("Preview");
    assertThat(findField("Move to")).hasAttribute("aria-invalid", "true");
    assertAccessible();

    findField("Move to").fill(to);
    clickButton("Preview");
    assertThat(page.locator("h1")).hasText("Move 1 job to " + to + "?");
    clickButton("Confirm");

    assertEquals(id, takeJob(to).getString("id"));
  }

  @Test
  void batchQueueReleasesWhatItHasCollected() {
    REST.put("/queues/" + name, "{\"batchOnRequest\": true}").assertSuccess();
    REST.get("/jobs/" + sendJob(name, "action=bill", "1")).assertSuccess();
    page.navigate("queues/" + name);

    clickButton("Release a batch");

    assertThat(findMain()).containsText("Released the collected jobs.");
  }

  @Test
  void deletionShowsHowManyJobsItCancels() {
    REST.put("/queues/" + name, "{}").assertSuccess();
    page.navigate("queues/" + name);
    clickLink("Send a test job");
    findField("Run at").fill("2035-07-01 12:00");
    assertAccessible();
    clickButton("Send");
    assertThat(page.locator("time[datetime='2035-07-01T03:00:00Z']").last())
        .containsText("12:00:00");

    page.navigate("queues/" + name);
    clickLink("Delete");
    assertThat(findMain()).containsText("cancels 1 unfinished job.");
    clickButton("Delete " + name);

    assertEquals(404, REST.get("/queues/" + name).getStatus());
  }

  @Test
  void operatorSubscribesToANewTopicAndPublishesToIt() {
    findField("Name").fill(name);
    clickButton("Create the topic");
    findField("Name").fill("north");
    findField("Selector").fill("region = ");
    clickButton("Subscribe");
    assertThat(findField("Selector")).hasAttribute("aria-invalid", "true");
    findField("Selector").fill("region = 'north'");
    clickButton("Subscribe");

    page.navigate("topics/" + name);
    assertAccessible();
    clickLink("Publish a test message");
    findField("Properties").fill("region=north\n\nn:int=1");
    clickButton("Publish");

    assertThat(page.locator("tbody tr"))
        .containsText(Pattern.compile("succeeded\\s+north@" + name));
  }
}
