package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.sendJob;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** An operator resolves a large backlog of failures using only the pages. */
class FailureRecoveryPagesIT extends AbstractBrowserTest {
  @Test
  void fortyThousandFailuresAreTriedReleasedDismissedAndReconciled() {
    PlaywrightAssertions.setDefaultAssertionTimeout(180_000);
    REST.put("/queues/night", "{\"maxAttempts\": 1}").assertSuccess();
    TestArchives.deploy(
        TestServers.getShared(), TestArchives.createWar("night", FailingMailWorker.class));
    sendMailJobs(30_000, "relay");
    sendMailJobs(9000, "attachment");
    sendMailJobs(1000, "address");
    clickLink("Failures");
    Locator causes = page.locator(".cause:has(a[href$='/night'])");
    assertThat(causes.locator("b")).hasText(new String[] {"30,000", "9,000", "1,000"});
    assertThat(causes.first()).containsText("The relay refused the connection");
    assertAccessible();

    sendJob("night", "action=repair&wait=30s", "");
    causes.first().getByText("Retry").click();
    assertThat(page.locator("h1")).hasText("Retry 30,000 jobs?");
    assertAccessible();
    clickButton("Confirm");
    assertThat(findField("Totals"))
        .containsText("Done 10 Skipped 0 Left 29,990 Succeeded 10 Failed again 0");
    assertAccessible();
    findField("Jobs per second").fill("10000");
    clickButton("Release the rest");
    assertThat(findField("Totals"))
        .containsText("Done 30,000 Skipped 0 Left 0 Succeeded 30,000 Failed again 0");

    clickLink("Failures");
    causes.last().getByText("Dismiss").click();
    clickButton("Confirm");
    assertThat(findField("Totals")).containsText("Done 1,000 Skipped 0 Left 0");

    clickLink("Failures");
    assertThat(causes.locator("b")).hasText(new String[] {"9,000"});
    page.navigate("jobs?q=queue:night action:mail");
    assertThat(findField("States")).containsText("All 40,000");
    assertThat(findField("States")).containsText("Succeeded 30,000 Failed 10,000");
  }

  private static void sendMailJobs(int jobCount, String failureKind) {
    String job = "{\"action\": \"mail\", \"body\": \"" + failureKind + "\"}";
    REST.post("/queues/night/jobs/bulk", Collections.nCopies(jobCount, job).toString())
        .assertSuccess();
  }
}
