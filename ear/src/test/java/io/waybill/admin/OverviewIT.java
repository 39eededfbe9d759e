package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.waybill.http.RestFixture.createQueue;
import static io.waybill.http.RestFixture.sendJob;

import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class OverviewIT extends AbstractBrowserTest {
  @Test
  void overviewWarnsOfAMissingWorkerAndKeepsItsCharts() {
    String queue = createQueue("{}");
    sendJob(queue, "action=echo&wait=10s", "x");
    clickLink("Overview");

    sendJob(queue, "action=engrave", "x");

    assertThat(findMain()).containsText(queue + ": No worker is deployed for engrave");
    assertThat(page.locator(".chart canvas")).hasCount(3);
    assertThat(page.locator("[data-chart=throughput]"))
        .containsText(Pattern.compile("Succeeded\\s*\\d"));
    assertAccessible();
  }
}
