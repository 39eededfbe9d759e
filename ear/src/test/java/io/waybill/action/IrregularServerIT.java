package io.waybill.action;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import io.waybill.http.RestFixture;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The actions http and mail against servers that deviate from the protocol or lack a feature. */
class IrregularServerIT {
  private final RemoteEjbClient remote = new RemoteEjbClient(TestServers.getShared());
  private final HistoryClient history = new HistoryClient(TestServers.getShared());
  private final String name =
      RestFixture.createQueue("{\"retryDelay\": \"10ms\", \"maxAttempts\": 3}");

  @ParameterizedTest
  @CsvSource({
    "204 No Content|Content-Length: 5||, false, ''",
    "204 No Content|Content-Length: 2||ok, false, ''",
    "204 No Content|Transfer-Encoding: chunked||0||, false, ''",
    "103 Early Hints||HTTP/1.1 200 OK|Content-Length: 2||ok, false, ok",
    "200 OK|Content-Length: 10||part, true, part",
    "200 OK|Content-Length: many||, true, ''",
    "200 OK|Transfer-Encoding: chunked||4|part|zz|, true, part"
  })
  void acceptedRequestIsSentOnce(String response, boolean isTruncated, String expectedResult)
      throws IOException {
    try (ScriptedServer server = startHttpServer(response)) {
      JobRecord job = history.awaitState(sendRequest(), JobState.SUCCEEDED);

      assertThat(server.receivedLines).containsOnlyOnce("POST / HTTP/1.1");
      assertThat(remote.getJobs().result(job.id()).text()).isEqualTo(expectedResult);
      assertThat(job.result().contentType())
          .isEqualTo(isTruncated ? "application/octet-stream; truncated=true" : null);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"EEEE, dd-MMM-yy HH:mm:ss 'GMT'", "EEE MMM ppd HH:mm:ss yyyy"})
  void obsoleteDateFormatInRetryAfterDelaysTheRetry(String pattern) throws IOException {
    Instant retryAt = Instant.now().plus(Duration.ofHours(2)).truncatedTo(ChronoUnit.SECONDS);
    String date =
        DateTimeFormatter.ofPattern(pattern, Locale.US).format(retryAt.atZone(ZoneOffset.UTC));
    try (var _ = startHttpServer("503 Busy|Content-Length: 0|Retry-After: " + date + "||")) {
      JobRecord job = history.awaitState(sendRequest(), JobState.RETRYING);

      assertThat(job.dueAt()).isBetween(retryAt.minusSeconds(1), retryAt.plusSeconds(60));
      remote.getJobs().cancel(job.id());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "QUIT"})
  void acceptedMailIsSentOnceDespiteAConnectionReset(String lastLine) throws IOException {
    try (ScriptedServer server = startSmtpServer("none", lastLine)) {
      history.awaitState(sendMail("to", "info@bücher.example"), JobState.SUCCEEDED);

      assertThat(server.receivedLines)
          .containsOnlyOnce(
              "RCPT TO:<info@xn--bcher-kva.example>", "To: info@xn--bcher-kva.example", ".");
    }
  }

  @Test
  void nonAsciiLocalPartFailsAtOnceWithoutSmtpUtf8() throws IOException {
    try (ScriptedServer server = startSmtpServer("none", "QUIT")) {
      JobRecord job = history.awaitState(sendMail("bcc", "michał@example.org"), JobState.FAILED);

      assertThat(job.error()).contains("SMTPUTF8", "michał@example.org");
      assertThat(job.attempts()).hasSize(1);
      assertThat(server.receivedLines).noneMatch(line -> line.startsWith("MAIL"));
    }
  }

  @Test
  void defaultSecuritySendsNothingWithoutStartTls() throws IOException {
    try (ScriptedServer server = startSmtpServer("", "QUIT")) {
      JobRecord job = history.awaitState(sendMail("cc", "info@example.org"), JobState.FAILED);

      assertThat(job.error()).contains("STARTTLS");
      assertThat(server.receivedLines).noneMatch(line -> line.startsWith("MAIL"));
    }
  }

  /** In {@code response}, a bar is a line end. The connection stays open after it. */
  private ScriptedServer startHttpServer(String response) throws IOException {
    var server =
        new ScriptedServer(
            "",
            (line, socket) -> {
              if (line.isEmpty()) {
                ScriptedServer.writeText(socket, "HTTP/1.1 " + response.replace('|', '\n'));
              }
              return true;
            });
    String url = "http://127.0.0.1:" + server.getPort();
    remote.getTargets().put(name, Map.of("type", "http", "url", url, "timeout", "3s"));
    return server;
  }

  private ScriptedServer startSmtpServer(String security, String lastLine) throws IOException {
    var server =
        new ScriptedServer(
            "220 ready\n",
            (line, socket) -> {
              if (line.equals("DATA")) {
                ScriptedServer.writeText(socket, "354 continue\n");
              } else if (line.matches("(EHLO|MAIL|RCPT) .*|\\.")) {
                ScriptedServer.writeText(socket, "250 OK\n");
              }
              return !line.equals(lastLine);
            });
    RestFixture.REST
        .put(
            "/targets/" + name,
            """
            {"type": "mail", "host": "127.0.0.1", "port": %d, "security": "%s",
             "from": "waybill@example.org", "to": "desk@example.org"}
            """
                .formatted(server.getPort(), security))
        .assertSuccess();
    return server;
  }

  private JobId sendRequest() {
    return remote.getWaybill().send(Job.of(name, "http", null).withProperty("target", name));
  }

  private JobId sendMail(String property, String address) {
    return remote
        .getWaybill()
        .send(
            Job.of(name, "mail", "x").withProperty("target", name).withProperty(property, address));
  }
}
