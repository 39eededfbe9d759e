package io.waybill.bench.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.waybill.bench.load.AdminClient;
import io.waybill.bench.load.ClientThreads;
import io.waybill.bench.load.Payloads;
import io.waybill.bench.load.ProgressMonitor;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;

/** The requests that a logged-in browser makes of the admin's pages. */
public record PageClient(HttpCaller browser) implements AdminClient {
  private static final String FORM = "application/x-www-form-urlencoded";

  /** Logs in. */
  public static PageClient of(ServerEndpoints endpoints) throws IOException {
    URI root = endpoints.web().resolve("/waybill/");
    String cookie =
        new HttpCaller(root, Map.of("Sec-Fetch-Site", "same-origin"))
            .sendRequest(
                "login",
                FORM,
                encodeForm(Map.of("user", endpoints.user(), "password", endpoints.password())))
            .cookie();
    return new PageClient(
        new HttpCaller(
            root, Map.of("Sec-Fetch-Site", "same-origin", "Cookie", cookie.split(";", -1)[0])));
  }

  /** Submits the send form for a {@code queue} or a {@code topic}. */
  public void send(String kind, String name, int jobCount, int bodyBytes) throws Exception {
    String form =
        encodeForm(Map.of(kind, name, "action", "work", "body", Payloads.generateText(bodyBytes)));
    ClientThreads.repeatCall(jobCount, () -> submitForm("send", form));
  }

  @Override
  public void searchJob(String order) throws IOException {
    ProgressMonitor.assertCount(
        "matches", 1, browser.get("jobs?q=" + order).split("name=\"id\"", -1).length - 1);
  }

  @Override
  public void exportJobs(String queue, int jobCount) throws IOException {
    ProgressMonitor.assertCount(
        "lines",
        jobCount + 1,
        browser.get("api/jobs/export?format=csv&queue=" + queue).lines().count());
  }

  @Override
  public void retryFailures(String queue) throws IOException {
    submitForm(
        submitForm("bulk", encodeForm(Map.of("kind", "retry", "q", "queue:" + queue))),
        "command=confirm");
  }

  /** Submits a form, and returns the path that it redirects to if it is accepted. */
  private String submitForm(String path, String form) throws IOException {
    String next = browser.sendRequest(path, FORM, form).location();
    if (next.isEmpty()) {
      throw new IOException("The form at " + path + " was rejected");
    }
    return browser.root().relativize(browser.root().resolve(next)).toString();
  }

  private static String encodeForm(Map<String, String> fields) {
    return fields.entrySet().stream()
        .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
        .collect(joining("&"));
  }
}
