package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.createQueue;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class KeyPagesIT extends AbstractBrowserTest {
  private final String queue = createQueue("{}");

  @Test
  void operatorSendsADebouncedJobAndRunsItNow() {
    page.navigate("send?queue=" + queue);
    findField("Fairness key").fill(" <b>tenant 7 ");
    findField("Debounce").fill("1 Hour");
    clickButton("Send");
    assertThat(findField("Debounce"))
        .hasAccessibleDescription(Pattern.compile("requires a uniqueKey"));
    assertAccessible();

    findField("Unique key").fill("customer-17");
    clickButton("Send");
    assertThat(page.locator("dl.facts").first())
        .containsText(
            Pattern.compile("Fairness key<b>tenant 7\\s*Unique keycustomer-17\\s*Debounce1h"));
    assertAccessible();

    clickButton("Run now");
    assertThat(page.locator("h1")).containsText("succeeded");
    assertThat(findButton("Run now")).isDisabled();
    clickLink("tenant 7");
    assertThat(page.locator("tbody tr")).containsText(queue);
  }

  @Test
  void defaultConcurrencyFollowsThePullCheckbox() {
    page.navigate("queues/" + queue);
    findField("Pull").check();
    findField("Concurrency per key").fill("2");
    findField("Rate limit per key").fill("5");
    clickButton("Save the settings");
    assertThat(findField("Concurrency")).hasValue("0");
    var settings = REST.get("/queues/" + queue).getJson().getJsonObject("settings");
    assertEquals(2, settings.getInt("concurrencyPerKey"));
    assertEquals(5, settings.getInt("rateLimitPerKey"));

    findField("Pull").uncheck();
    clickButton("Save the settings");
    assertThat(findField("Concurrency")).hasValue("8");
  }
}
