package io.waybill.limits;

import static io.waybill.limits.ProtocolClients.JOB;
import static io.waybill.limits.ProtocolClients.JOBS;
import static io.waybill.limits.ProtocolClients.QUEUE;
import static io.waybill.limits.ProtocolClients.assertRejected;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.Queues;
import java.net.http.HttpClient;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The limits on counts. */
final class CountLimits {
  private CountLimits() {}

  @ChecksLimit("Jobs in one `sendAll`")
  static void checkJobsPerSend(DocumentedLimit limit, ProtocolClients clients) {
    assertRejected(
        () -> clients.waybill.sendAll(nCopies(limit.getValueAboveLimit(), JOB)),
        limit.getExpectedText());
    assertRejected(
        clients.rest.post(JOBS + "/bulk", nCopies(limit.getValueAboveLimit(), "{}").toString()),
        limit.getExpectedText());
  }

  @ChecksLimit("Jobs on a page")
  static void checkPageSize(DocumentedLimit limit, ProtocolClients clients) {
    assertRejected(
        clients.rest.get("/jobs?limit=" + limit.getValueAboveLimit()), limit.getExpectedText());
    assertRejected(
        clients.rest.get("/queues/" + QUEUE + "/peek?limit=" + limit.getValueAboveLimit()),
        limit.getExpectedText());
    clients.rest.get("/jobs?limit=" + limit.getValue()).assertSuccess();
  }

  @ChecksLimit("Long polls")
  static void checkLongPolls(DocumentedLimit limit, ProtocolClients clients) {
    clients.rest.put("/queues/polled", "{\"pull\": true}").assertSuccess();
    var client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    var take =
        clients
            .rest
            .createRequest("/queues/polled/take?wait=2m")
            .POST(BodyPublishers.noBody())
            .build();
    var polls =
        Stream.generate(() -> client.sendAsync(take, BodyHandlers.ofString()))
            .limit(limit.getValueAboveLimit())
            .toList();

    await().atMost(Duration.ofMinutes(1)).until(() -> polls.stream().anyMatch(Future::isDone));
    clients.waybill.sendAll(nCopies(limit.getValue(), Job.of("polled", "any", "x")));

    assertThat(
            polls.stream()
                .map(CompletableFuture::join)
                .filter(response -> response.statusCode() != 200))
        .singleElement()
        .satisfies(
            rejection -> assertThat(rejection.body()).contains("503", limit.getExpectedText()));
  }

  @ChecksLimit(value = "Queues, subscriptions and topics", last = true)
  static void checkQueuesAndTopics(DocumentedLimit limit, ProtocolClients clients) {
    Queues queues = clients.remote.getQueues();
    int existingCount =
        queues.list().size() + clients.rest.get("/topics").getJson().getJsonArray("topics").size();
    IntStream.range(existingCount, limit.getValue())
        .parallel()
        .forEach(number -> queues.putTopic("topic-" + number));
    assertRejected(clients.rest.put("/queues/one-more", "{}"), limit.getExpectedText());
    assertRejected(clients.rest.put("/topics/one-more", "{}"), limit.getExpectedText());
    assertRejected(
        clients.rest.put("/queues/one-more@topic-" + existingCount, "{}"), limit.getExpectedText());
  }
}
