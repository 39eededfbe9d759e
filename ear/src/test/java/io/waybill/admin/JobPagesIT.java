package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.createFailedJob;
import static io.waybill.http.RestFixture.createPullQueue;
import static io.waybill.http.RestFixture.sendJob;
import static io.waybill.http.RestFixture.takeJob;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.KeyboardModifier;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class JobPagesIT extends AbstractBrowserTest {
  private final String queue = createPullQueue();

  @Test
  void operatorFindsAFailureByItsOrderNumberAndResendsAnEditedCopy() {
    createFailedJob(
        queue, "label=%3Cb%3EInvoice&property=order=" + queue + "-4711", "<i>No such customer</i>");
    page.navigate("jobs");

    findField("Search the jobs").fill(" " + queue + "-4711 ");
    clickButton("Search");
    assertThat(page.locator("tbody tr")).hasCount(1);
    assertAccessible();
    clickLink("<b>Invoice");

    assertThat(page.locator(".timeline")).containsText("<i>No such customer</i>");
    assertThat(findField("Body")).containsText("\"total\": 19.90");
    assertThat(findButton("Cancel")).isDisabled();
    assertAccessible();
    clickLink("Edit and resend");
    findField("Body").fill("\nGrüße\nagain");
    clickButton("Send the copy");

    assertEquals("\nGrüße\nagain", takeJob(queue).getJsonObject("body").getString("text"));
  }

  @Test
  void listIsLiveButStopsRefreshingWhileARangeIsSelected() {
    page.navigate("jobs?q=queue:" + queue);
    assertThat(findMain()).containsText("No job matches");
    REST.post("/queues/" + queue + "/jobs/bulk", "[{}, {}, {}, {}]").assertSuccess();
    Locator checkboxes = page.locator("input[name=id]");
    assertThat(checkboxes).hasCount(4);

    checkboxes.nth(0).click();
    checkboxes
        .nth(2)
        .click(new Locator.ClickOptions().setModifiers(List.of(KeyboardModifier.SHIFT)));
    REST.awaitJob(sendJob(queue, "", "newer"), "waiting");
    page.evaluate(
        "() => new Promise(done => document.addEventListener('htmx:beforeRequest', done))");
    assertThat(page.locator("input[name=id]:checked")).hasCount(3);
    assertThat(findButton("Retry")).isDisabled();
    clickButton("Cancel 3");

    assertThat(findMain()).containsText("Cancelled 3 jobs.");
    assertThat(page.locator(".badge.cancelled")).hasCount(3);
    assertThat(page.locator(".badge.waiting")).hasCount(2);
  }

  @Test
  void jobPageFollowsProgressToTheResult() {
    page.navigate("jobs/" + sendJob(queue, "", "work"));
    String lease = "/leases/" + takeJob(queue).getString("lease");

    REST.post(lease + "/progress?percent=40&status=Scaling").assertSuccess();
    assertThat(findMain()).containsText("40% Scaling");
    REST.post(lease + "/complete", "all done").assertSuccess();

    assertThat(findField("Result")).containsText("all done");
    assertThat(page.locator("#live .banner")).hasCount(0);
  }

  @Test
  void imageIsPreviewed() throws IOException {
    var png = new ByteArrayOutputStream();
    ImageIO.write(new BufferedImage(37, 5, BufferedImage.TYPE_INT_RGB), "png", png);
    String id =
        REST.post("/queues/" + queue + "/jobs", "image/png", png.toByteArray())
            .assertSuccess()
            .getJson()
            .getString("id");

    page.navigate("jobs/" + id);

    assertThat(page.getByAltText("Body of this job")).hasJSProperty("naturalWidth", 37);
  }

  @Test
  void waitingJobCanBeMoved() {
    String other = createPullQueue();
    String id = sendJob(queue, "", "work");
    page.navigate("jobs/" + id);

    findField("Move to another queue").selectOption(other);
    clickButton("Move");

    assertEquals(id, takeJob(other).getString("id"));
  }

  @Test
  void invalidSearchKeepsItsTextAndShowsTheError() {
    page.navigate("jobs?q=from:someday");

    assertThat(findField("Search the jobs")).hasValue("from:someday");
    assertThat(findMain()).containsText("\"someday\" is not a time");
  }
}
