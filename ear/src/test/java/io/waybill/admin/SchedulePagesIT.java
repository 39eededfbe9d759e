package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.createPullQueue;
import static io.waybill.http.RestFixture.generateName;
import static io.waybill.http.RestFixture.takeJob;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SchedulePagesIT extends AbstractBrowserTest {
  @Test
  void operatorCreatesRunsPausesAndDeletesASchedule() {
    String name = generateName();
    String queue = createPullQueue();
    clickLink("Schedules");
    findField("Name").fill(name);
    findField("When").fill("61 2 1 1 *");
    findField("Time zone").fill("asia/tokyo");
    findField("Queue").fill(queue);
    findField("Body").fill("yearly");
    findField("Properties").fill(" region = north \n\nfloor=2");
    clickButton("Create the schedule");
    assertThat(findField("When")).hasAttribute("aria-invalid", "true");
    assertAccessible();

    findField("When").fill("30 2 1 1 *");
    clickButton("Create the schedule");
    assertThat(page.locator("time").first()).containsText("02:30:00");
    findField("Properties").fill("region=south");
    clickButton("Save the schedule");
    assertThat(findField("Properties")).hasValue("region=south");
    clickButton("Pause");
    clickButton("Run now");
    var taken = takeJob(queue);
    assertEquals("yearly", taken.getJsonObject("body").getString("text"));
    assertEquals("south", taken.getJsonObject("properties").getString("region"));

    page.navigate("schedules/" + name);
    assertThat(findMain()).containsText("None while it is paused");
    clickLink("Delete");
    clickButton("Delete " + name);
    assertEquals(404, REST.get("/schedules/" + name).getStatus());
  }
}
