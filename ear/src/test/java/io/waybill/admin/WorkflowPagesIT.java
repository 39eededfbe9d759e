package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.createFailedJob;
import static io.waybill.http.RestFixture.createPullQueue;
import static io.waybill.http.RestFixture.takeJob;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Waybill;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.harness.TestUsers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Steps, signals, failure handlers, dependencies and job groups on the admin pages. */
@ExtendWith(ArquillianExtension.class)
class WorkflowPagesIT extends AbstractBrowserTest {
  private static final String LONG_NAME = "<b>" + "reserve".repeat(14) + "&?#";

  private final Waybill waybill = new RemoteEjbClient(TestServers.getShared()).getWaybill();

  @Deployment(testable = false)
  static WebArchive createWar() {
    return TestArchives.createWar("shipping-pages", ShippingWorker.class);
  }

  @Test
  void operatorSendsASignalAndRestartsTheFailedJobFromAStep() {
    JobId id = waybill.send(Job.of("shipping-pages", "ship", LONG_NAME));
    page.navigate("jobs/" + id);
    assertThat(findSteps())
        .containsText(new String[] {LONG_NAME + " succeeded", "shipped waiting"});
    assertThat(findSteps().first()).containsText("<i>bin 7</i>");
    assertThat(findField("Steps")).not().containsText("Restart from here");
    assertThat(findField("Failure handlers")).containsText("shipping-pages/echo");
    assertThat(findField("Signal name")).hasValue("shipped");
    assertLayout("waiting");

    sendSignal("lost");
    assertThat(findSteps().last()).containsText("check parcel failed");
    assertThat(findSteps().last()).containsText("<u>The parcel is lost</u>");
    assertThat(findField("Signals")).containsText("shipped from admin");
    assertThat(findField("Failure handlers").locator("tbody")).containsText("succeeded");
    assertThat(findMain()).containsText("A retry skips the steps");
    assertLayout("failed");
    clickLink("Release the stock");
    clickLink(id.toString());

    clickLink("Restart from here");
    assertThat(findMain()).containsText(LONG_NAME);
    assertLayout("restart");
    clickButton("Restart the job");
    assertThat(findSteps().last()).containsText("shipped waiting");
    assertThat(findField("Signal name")).hasValue("shipped");
    sendSignal("parcel 9");

    assertThat(findSteps().last()).containsText("invoice succeeded");
    assertEquals("parcel 9", waybill.await(id, Duration.ofSeconds(60)).as(String.class));
  }

  @Test
  void signalFormKeepsItsInputAcrossARefreshAndRejectsARepeatedName() {
    JobId id = waybill.send(Job.of(createPullQueue(), "ship", null));
    waybill.signal(id, "approved", true);
    page.navigate("jobs/" + id);
    page.getByText("Send a signal").click();
    findField("Signal name").fill(" Approved ");
    findField("Signal data").fill("false");
    page.evaluate(
        "() => new Promise(done => document.addEventListener('htmx:beforeRequest', done))");
    clickButton("Send the signal");

    assertThat(findMain()).containsText("already has the signal \"Approved\"");
    assertThat(findField("Signal data")).hasValue("false");
  }

  @Test
  void pageShowsTheLatestFiftyStepsUntilAllAreRequested() {
    JobId id = waybill.send(Job.of("shipping-pages", "loop", 52));
    waybill.await(id, Duration.ofSeconds(60));
    page.navigate("jobs/" + id);

    assertThat(findSteps()).hasCount(50);
    assertThat(findSteps().first()).containsText("item 3 succeeded");
    clickLink("Show all 52");
    assertThat(findSteps()).hasCount(52);
  }

  @Test
  void graphIsBoundedAndOmitsJobsThatTheViewerMayNotSee() {
    String queue = createPullQueue();
    String otherQueue = createPullQueue();
    Job join = Job.of(queue, "join", null);
    for (JobId id : waybill.sendAll(Collections.nCopies(200, Job.of(queue, "part", null)))) {
      join = join.after(id);
    }
    JobId failed = JobId.parse(createFailedJob(otherQueue, "label=Confidential", "No paper"));
    JobId id = waybill.send(join.after(failed).withLabel(LONG_NAME));
    waybill.send(Job.of(otherQueue, "Confidential", null).after(id));
    waybill.sendAll(Collections.nCopies(60, Job.of(queue, "announce", null).after(id)));
    page.navigate("jobs/" + id);

    Locator dependencies = findField("Dependencies").locator("> li > a");
    assertThat(page.locator("#why")).containsText("It waits for job " + failed);
    assertThat(dependencies).hasCount(8);
    assertThat(dependencies.first()).hasAttribute("href", "/waybill/jobs/" + failed);
    assertThat(findField("Dependencies").locator("summary")).hasText("193 more");
    assertThat(findField("Dependents").locator("a")).hasCount(9);
    assertThat(findField("Dependents")).containsText("Confidential");
    assertLayout("graph");
    clickLink("Show all dependents");
    assertThat(findMain()).containsText("61 found");

    var viewer =
        TestUsers.createWithPassword(
            TestServers.getShared(), "{\"%s\": [\"view\"]}".formatted(queue));
    clickButton("Log out admin");
    page.navigate("jobs/" + id);
    findField("User name").fill(viewer.name());
    findField("Password").fill(viewer.secret());
    clickButton("Log in");
    assertThat(findField("Dependencies")).containsText("1 unknown or not visible to you");
    for (String hiddenText : List.of("Confidential", failed.toString(), "Send a signal")) {
      assertEquals(-1, page.content().indexOf(hiddenText), hiddenText);
    }
  }

  @Test
  void operatorRetriesAGroupsFailuresAndCancelsIt() {
    String queue = createPullQueue();
    JobId group =
        waybill.sendGroup(Collections.nCopies(5, Job.of(queue, "part", null).withLabel(LONG_NAME)));
    JobId join = waybill.send(Job.of(queue, "join", null).after(group));
    REST.post("/leases/" + takeJob(queue).getString("lease") + "/complete").assertSuccess();
    REST.post("/leases/" + takeJob(queue).getString("lease") + "/fail", "<i>No address</i>")
        .assertSuccess();
    page.navigate("jobs/" + join);
    clickLink("Job group");

    Locator counts = findField("Members by state").locator("a");
    assertThat(counts).hasText(new String[] {"All 5", "Succeeded 1", "Failed 1", "Waiting 3"});
    assertThat(page.locator(".segments .waiting")).hasAttribute("x", "40.0%");
    assertThat(page.locator(".segments .waiting")).hasAttribute("width", "60.0%");
    assertThat(findField("Failures")).containsText("<i>No address</i>");
    assertThat(findField("Dependents")).containsText("join");
    assertLayout("group");
    clickLink("Waiting 3");
    assertThat(page.locator("tbody tr")).hasCount(3);
    clickLink(LONG_NAME);
    clickLink(group.toString());

    clickButton("Retry failures");
    assertThat(counts).hasText(new String[] {"All 5", "Succeeded 1", "Waiting 4"});
    assertThat(findButton("Retry failures")).isDisabled();
    clickButton("Cancel");
    clickButton("Cancel the job group");
    assertThat(counts).hasText(new String[] {"All 5", "Succeeded 1", "Cancelled 4"});
    assertThat(findButton("Cancel")).isDisabled();
  }

  private Locator findSteps() {
    return findField("Steps").locator("li");
  }

  private void sendSignal(String body) {
    findField("Signal data").fill(body);
    clickButton("Send the signal");
  }

  /** Checks the page at a phone's and a laptop's width, and saves a screenshot of each. */
  private void assertLayout(String screenshotName) {
    for (int width : List.of(360, 1280)) {
      page.setViewportSize(width, 800);
      page.screenshot(
          new Page.ScreenshotOptions()
              .setFullPage(true)
              .setPath(Path.of("target/screenshots/%s-%d.png".formatted(screenshotName, width))));
      assertEquals(width, page.evaluate("document.documentElement.scrollWidth"));
      // A card clips its overflow, which the document's width does not reveal.
      assertEquals(
          List.of(),
          page.evaluate(
              "[...document.querySelectorAll('.card')].filter(card => card.scrollWidth > card.clientWidth).map(card => card.innerText)"));
    }
    assertAccessible();
  }
}
