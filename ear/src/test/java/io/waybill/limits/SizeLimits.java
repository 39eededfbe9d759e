package io.waybill.limits;

import static io.waybill.limits.ProtocolClients.JOB;
import static io.waybill.limits.ProtocolClients.JOBS;
import static io.waybill.limits.ProtocolClients.QUEUE;
import static io.waybill.limits.ProtocolClients.STOMP_SEND;
import static io.waybill.limits.ProtocolClients.assertRejected;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.harness.JmsClients;
import jakarta.jms.Queue;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** The limits on sizes and lengths. */
final class SizeLimits {
  private static final Queue ADDRESS = JmsClients.createQueue(QUEUE);
  private static final String BYTES = "application/octet-stream";

  private SizeLimits() {}

  @ChecksLimit("A body or result")
  static void checkBodyOverHttpAndFacade(DocumentedLimit limit, ProtocolClients clients) {
    byte[] body = new byte[limit.getValueAboveLimit()];
    assertRejected(clients.rest.post(JOBS, BYTES, body), limit.getExpectedText());
    assertRejected(
        () -> clients.waybill.send(Job.of(QUEUE, "echo", body)), limit.getExpectedText());
  }

  @ChecksLimit("A body or result")
  static void checkBodyOverJms(DocumentedLimit limit, ProtocolClients clients) {
    clients.assertJmsRejects(
        jms -> jms.send(ADDRESS, new byte[limit.getValueAboveLimit()]), limit.getExpectedText());
    clients.assertJmsRejects(
        jms -> jms.send(ADDRESS, "x".repeat(limit.getValueAboveLimit())), limit.getExpectedText());
  }

  @ChecksLimit("A body over STOMP")
  static void checkBodyOverStomp(DocumentedLimit limit, ProtocolClients clients)
      throws IOException {
    assertThat(
            clients.sendStompFrame(
                STOMP_SEND + "\n", ((ProtocolClients.HEAP_MEGABYTES / 16) << 20) + 1, "\0"))
        .startsWith("ERROR")
        .contains(limit.getExpectedText());
    assertThat(clients.sendStompFrame(STOMP_SEND + "\n", limit.getValueAboveLimit(), ""))
        .as("a frame with no end")
        .contains(limit.getExpectedText());
    assertThat(clients.sendStompFrame(STOMP_SEND + "\n", 5 << 20, "\0")).startsWith("RECEIPT");
  }

  @ChecksLimit("A body or result")
  static void checkResult(DocumentedLimit limit, ProtocolClients clients) {
    clients.rest.put("/queues/pulled", "{\"pull\": true}").assertSuccess();
    clients.rest.post("/queues/pulled/jobs", "small").assertSuccess();
    String lease =
        clients
            .rest
            .post("/queues/pulled/take?wait=30s")
            .assertSuccess()
            .getJson()
            .getString("lease");
    assertRejected(
        clients.rest.post(
            "/leases/" + lease + "/complete", BYTES, new byte[limit.getValueAboveLimit()]),
        limit.getExpectedText());
    clients.rest.post("/leases/" + lease + "/complete", "small").assertSuccess();
  }

  @ChecksLimit("A STOMP frame before the login")
  static void checkUnauthenticatedStompFrame(DocumentedLimit limit, ProtocolClients clients)
      throws IOException {
    assertThat(clients.sendStompFrame("CONNECT\nlogin:", limit.getValueAboveLimit(), ""))
        .startsWith("ERROR")
        .contains(limit.getExpectedText());
  }

  @ChecksLimit("A map body")
  static void checkMapBody(DocumentedLimit limit, ProtocolClients clients) {
    Map<String, Object> map = Map.of("bytes", new byte[limit.getValue()]);
    clients.assertJmsRejects(jms -> jms.send(ADDRESS, map), limit.getExpectedText());
    Map<String, Object> text = Map.of("text", "x".repeat(limit.getValue() / 2));
    assertRejected(
        () -> clients.waybill.send(Job.of(QUEUE, "echo", Body.map(text))), limit.getExpectedText());
  }

  @ChecksLimit("A job's headers")
  static void checkHeaders(DocumentedLimit limit, ProtocolClients clients) throws IOException {
    String text = "x".repeat(limit.getValue() / 2);
    assertRejected(
        () -> clients.waybill.send(JOB.withProperty("note", text)), limit.getExpectedText());
    assertRejected(
        clients.rest.post(JOBS + "?property=note=" + text, "small"), limit.getExpectedText());
    clients.assertJmsRejects(
        jms -> jms.setProperty("note", text).send(ADDRESS, "small"), limit.getExpectedText());
    assertThat(clients.sendStompFrame(STOMP_SEND + "note:", text.length(), "\n\n\0"))
        .startsWith("ERROR")
        .contains(limit.getExpectedText());
  }

  @ChecksLimit("A content type")
  static void checkContentType(DocumentedLimit limit, ProtocolClients clients) throws IOException {
    String type = "a/" + "b".repeat(limit.getValueAboveLimit() - 2);
    assertRejected(clients.rest.post(JOBS, type, new byte[1]), limit.getExpectedText());
    assertThat(clients.sendStompFrame(STOMP_SEND + "content-type:" + type, 0, "\n\n\0"))
        .startsWith("ERROR")
        .contains(limit.getExpectedText());
  }

  @ChecksLimit("A name")
  static void checkNames(DocumentedLimit limit, ProtocolClients clients) {
    String name = "n".repeat(limit.getValueAboveLimit());
    assertRejected(clients.rest.put("/queues/" + name, "{}"), limit.getExpectedText());
    assertRejected(clients.rest.put("/topics/" + name, "{}"), limit.getExpectedText());
    assertRejected(clients.rest.post(JOBS + "?action=" + name, "small"), limit.getExpectedText());
    clients.assertJmsRejects(
        jms -> jms.setProperty("action", name).send(ADDRESS, "small"), limit.getExpectedText());
    clients.rest.put("/queues/" + name.substring(1), "{}").assertSuccess();
  }

  @ChecksLimit("A fairness key")
  static void checkKeys(DocumentedLimit limit, ProtocolClients clients) {
    String key = "k".repeat(limit.getValueAboveLimit());
    for (String name : new String[] {"fairnessKey", "uniqueKey"}) {
      String path = JOBS + "?action=echo&" + name + "=";
      assertRejected(clients.rest.post(path + key, "small"), limit.getExpectedText());
      clients.assertJmsRejects(
          jms -> jms.setProperty(name, key).send(ADDRESS, "small"), limit.getExpectedText());
      clients.rest.post(path + key.substring(1), "small").assertSuccess();
    }
  }

  @ChecksLimit("A cron expression")
  static void checkCronExpression(DocumentedLimit limit, ProtocolClients clients) {
    String cron = "0".repeat(limit.getValueAboveLimit() - 8) + " * * * *";
    assertRejected(
        clients.rest.put(
            "/schedules/long", "{\"cron\": \"%s\", \"queue\": \"%s\"}".formatted(cron, QUEUE)),
        limit.getExpectedText());
  }

  @ChecksLimit("The JSON of settings")
  static void checkSettings(DocumentedLimit limit, ProtocolClients clients) {
    assertRejected(
        clients.rest.put("/queues/" + QUEUE, "{" + " ".repeat(limit.getValue() - 1) + "}"),
        limit.getExpectedText());
    clients
        .rest
        .put("/queues/" + QUEUE, "{" + " ".repeat(limit.getValue() - 2) + "}")
        .assertSuccess();
  }

  @ChecksLimit("The job ids")
  static void checkJobIds(DocumentedLimit limit, ProtocolClients clients) {
    assertRejected(
        clients.rest.post("/bulk?kind=retry", " ".repeat(limit.getValueAboveLimit())),
        limit.getExpectedText());
  }

  @ChecksLimit("One wait")
  static void checkWaits(DocumentedLimit limit, ProtocolClients clients) {
    Duration wait = Duration.ofHours(limit.getValue()).plusMillis(1);
    JobId id = clients.waybill.send(JOB);
    assertRejected(clients.rest.post(JOBS + "?wait=" + wait, "small"), limit.getValue() + "h");
    assertRejected(() -> clients.waybill.request(JOB, wait), limit.getValue() + "h");
    assertRejected(() -> clients.waybill.await(id, wait), limit.getValue() + "h");
  }

  @ChecksLimit("A delay or a time to live")
  static void checkDelays(DocumentedLimit limit, ProtocolClients clients) throws IOException {
    Duration maxDelay = Duration.ofDays(365L * limit.getValue());
    Duration above = maxDelay.plusMinutes(10);
    String days = maxDelay.toDays() + "d";
    assertRejected(clients.rest.post(JOBS + "?delay=" + above, "small"), days);
    assertRejected(clients.rest.post(JOBS + "?ttl=" + above, "small"), days);
    assertRejected(() -> clients.waybill.send(JOB.withRunAt(Instant.now().plus(above))), days);
    clients.assertJmsRejects(
        jms -> jms.setDeliveryDelay(above.toMillis()).send(ADDRESS, "small"), days);
    clients.assertJmsRejects(
        jms -> jms.setTimeToLive(above.toMillis()).send(ADDRESS, "small"), days);
    assertThat(clients.sendStompFrame(STOMP_SEND + "delay:" + above.toMillis(), 0, "\n\n\0"))
        .startsWith("ERROR")
        .contains(days);
  }
}
