package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.createPullQueue;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResendCharsetIT extends AbstractBrowserTest {
  private final String queue = createPullQueue();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          text/plain; charset=ISO-8859-1 | Mueller
          text/plain; charset=ISO-8859-1 | Möller Mueller
          application/xml | <?xml version="1.0" encoding="ISO-8859-1"?><name>Mueller</name>
          """)
  void editedTextIsEncodedInTheCharsetOfTheBody(String contentType, String original) {
    String id =
        REST.post("/queues/" + queue + "/jobs", contentType, original.getBytes(ISO_8859_1))
            .assertSuccess()
            .getJson()
            .getString("id");
    page.navigate("jobs/" + id + "/edit");

    findField("Body").fill(original.replace("Mueller", "Michał"));
    clickButton("Send the copy");
    assertThat(findMain()).containsText("ISO-8859-1, has no character \"ł\"");

    String edited = original.replace("Mueller", "Müller");
    findField("Body").fill(edited);
    clickButton("Send the copy");
    assertThat(findMain()).containsText("Sent this copy");
    String copyId = page.url().replaceAll(".*/jobs/([^/?#]+).*", "$1");
    assertArrayEquals(
        edited.getBytes(ISO_8859_1),
        REST.get("/jobs/" + copyId + "/body").assertSuccess().getBytes());
  }
}
