package io.waybill.http;

import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.assertProblem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.JobState;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import jakarta.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compressed, chunked and concurrent request bodies. */
class UploadIT {
  private static final String FORM_TYPE = "application/x-www-form-urlencoded";

  private final String queue = RestFixture.createPullQueue();
  private final String jobsPath = "/queues/" + queue + "/jobs";

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "X-Gzip", "deflate", "identity, gzip"})
  void compressedBodyIsStoredDecoded(String encoding) throws IOException {
    String text = "Grüße ".repeat(50_000);

    RestResponse reply =
        postEncoded(jobsPath, encoding, compressText(encoding, text)).assertSuccess();

    assertThat(REST.get("/jobs/" + reply.getJson().getString("id") + "/body").getText())
        .isEqualTo(text);
  }

  @Test
  void compressedJsonLinesAndResultAreDecoded() throws IOException {
    String lines =
        "\uFEFF{\"body\":\"a\",\"properties\":{\"amount\":null}}\r\n{\"body\":\"b\"}\r\n";

    RestResponse reply =
        postEncoded(jobsPath + "/bulk", "gzip", compressText("gzip", lines)).assertSuccess();

    assertThat(reply.getJson().getJsonArray("ids")).hasSize(2);
    JsonObject taken = RestFixture.takeJob(queue);
    assertThat(taken.getJsonObject("body").getString("text")).isEqualTo("a");
    assertThat(taken.getJsonObject("properties")).isEmpty();
    String completePath = "/leases/" + taken.getString("lease") + "/complete";
    postEncoded(completePath, "gzip", compressText("gzip", "done")).assertSuccess();
    assertThat(REST.get("/jobs/" + taken.getString("id") + "/result").getText()).isEqualTo("done");
  }

  @Test
  void undecodableBodyMakesNoJob() throws IOException {
    for (String encoding : List.of("gzip", "deflate")) {
      byte[] valid = compressText(encoding, "text");
      byte[] truncated = Arrays.copyOf(valid, valid.length - 3);
      assertProblem(postEncoded(jobsPath, encoding, truncated), 400, encoding);
      assertProblem(postEncoded(jobsPath, encoding, "plain".getBytes(UTF_8)), 400, encoding);
    }
    RestResponse unsupported = postEncoded(jobsPath, "br", new byte[1]);
    assertProblem(unsupported, 415, "\"br\" is not supported");
    assertThat(unsupported.getHeader("Accept-Encoding")).isEqualTo("gzip, deflate");
    byte[] oversized = compressText("gzip", "x".repeat((100 << 20) + 1));
    assertProblem(postEncoded(jobsPath, "gzip", oversized), 413, "100 MiB");

    assertThat(REST.post("/queues/" + queue + "/take").getStatus()).isEqualTo(204);
  }

  @Test
  void formOfUnknownLengthIsRejectedOverHttp2() throws Exception {
    var login = HttpRequest.newBuilder(TestServers.getShared().resolveUri("/waybill/login"));
    try (HttpClient client = HttpClient.newHttpClient()) {
      assertThat(client.send(login.build(), BodyHandlers.discarding()).version())
          .isEqualTo(HttpClient.Version.HTTP_2);
      login.header("Content-Type", FORM_TYPE);
      for (String method : List.of("POST", "GET")) {
        var request = login.method(method, createChunkedBody("user=a".getBytes(UTF_8))).build();

        assertThat(client.send(request, BodyHandlers.ofString()).statusCode()).isEqualTo(413);
      }
    }
  }

  @Test
  void concurrentUploadsSucceedOrGet503OnASmallHeap() throws Exception {
    byte[] bulk = ("{\"body\":\"" + "x".repeat(8000) + "\"}\n").repeat(2000).getBytes(UTF_8);
    byte[] text = compressText("gzip", "x".repeat(10 << 20));
    byte[] settings = ("{\"pull\":[" + "0,".repeat(500_000) + "0]}").getBytes(UTF_8);
    byte[] form = ("queue=uploads&priority=x&body=" + "x".repeat(2_000_000)).getBytes(UTF_8);
    try (Server server =
            TestServers.createDedicated()
                .with("WAYBILL_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Xmx1g");
        var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      var rest = new RestClient(server.start());
      rest.put("/queues/uploads", "{\"pull\": true}").assertSuccess();
      List<Callable<Integer>> uploads = new ArrayList<>();
      for (int index = 0; index < 16; index++) {
        var textSend = rest.createRequest("/queues/uploads/jobs?text=true");
        textSend.header("Content-Encoding", "gzip").POST(createChunkedBody(text));
        uploads.add(() -> countAcceptedJobs(textSend, 202, 1));
        var invalidSettings =
            rest.createRequest("/queues/uploads").PUT(createChunkedBody(settings));
        uploads.add(() -> countAcceptedJobs(invalidSettings, 400, 0));
        var invalidForm = rest.createRequest("").uri(server.resolveUri("/waybill/send"));
        invalidForm.header("Content-Type", FORM_TYPE).POST(BodyPublishers.ofByteArray(form));
        uploads.add(() -> countAcceptedJobs(invalidForm, 200, 0));
        if (index % 6 == 0) {
          var bulkSend =
              rest.createRequest("/queues/uploads/jobs/bulk").POST(createChunkedBody(bulk));
          uploads.add(() -> countAcceptedJobs(bulkSend, 202, 2000));
        }
      }

      int acceptedCount = 0;
      for (Future<Integer> upload : threads.invokeAll(uploads)) {
        acceptedCount += upload.get();
      }

      assertThat(acceptedCount).isPositive();
      new HistoryClient(server).awaitCount("uploads", JobState.WAITING, acceptedCount);
    }
  }

  private static int countAcceptedJobs(
      HttpRequest.Builder request, int expectedStatus, int jobCount) {
    RestResponse reply = RestClient.send(request);
    if (reply.getStatus() == 503) {
      assertThat(reply.getHeader("Retry-After")).isEqualTo("2");
      return 0;
    }
    assertThat(reply.getStatus()).isEqualTo(expectedStatus);
    return jobCount;
  }

  private static RestResponse postEncoded(String path, String encoding, byte[] body) {
    return RestClient.send(
        REST.createRequest(path)
            .header("Content-Encoding", encoding)
            .POST(createChunkedBody(body)));
  }

  private static BodyPublisher createChunkedBody(byte[] bytes) {
    return BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(bytes));
  }

  private static byte[] compressText(String encoding, String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out =
        encoding.equals("deflate")
            ? new DeflaterOutputStream(bytes)
            : new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
