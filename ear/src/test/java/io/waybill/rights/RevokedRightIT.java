package io.waybill.rights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.Lease;
import io.waybill.Waybill;
import io.waybill.harness.JmsClients;
import io.waybill.harness.TestUsers.Credentials;
import jakarta.jms.JMSContext;
import java.net.http.HttpClient;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** A right is revoked from a user whose credentials stay valid. */
class RevokedRightIT extends AbstractPermissionTest {
  private static final Duration REVOCATION_TIMEOUT = Duration.ofSeconds(10);

  @Test
  void openProducerConsumerLeaseAndStreamAllStopWithinTenSeconds() throws Exception {
    Credentials user = createUser("'table-*': ['send', 'consume']");
    Waybill waybill = createRemoteClient(user).getWaybill();
    String leased = fixture.getResource("waiting");
    Lease lease = waybill.receive(fixture.getResource("queue"), TIMEOUT).orElseThrow().lease();
    var events =
        HttpClient.newHttpClient()
            .send(
                user.createRequest(server, fixture.expandPlaceholders("/topics/{topic}/events"))
                    .build(),
                BodyHandlers.ofLines());
    var streamed = CompletableFuture.supplyAsync(() -> events.body().toList());
    var disconnected = new CompletableFuture<Exception>();
    try (JMSContext producing = connectJms(user);
        JMSContext consuming = connectJms(user)) {
      var other = JmsClients.createQueue(fixture.getResource("other"));
      consuming.setExceptionListener(disconnected::complete);
      producing.createProducer().send(other, "before");
      assertThat(consuming.createConsumer(other).receiveBody(String.class, TIMEOUT.toMillis()))
          .isEqualTo("before");

      rest.put("/users/" + user.name(), "{\"grants\": {\"elsewhere\": [\"send\", \"consume\"]}}")
          .assertSuccess();

      admin
          .getWaybill()
          .publish(Job.of(fixture.getResource("topic"), "work", PermissionFixture.SECRET));
      await()
          .atMost(REVOCATION_TIMEOUT)
          .untilAsserted(() ->
              assertRejected(() -> producing.createProducer().send(other, "after"), "permission"));
      assertThat(disconnected).succeedsWithin(REVOCATION_TIMEOUT);
    }
    assertThat(streamed.get(REVOCATION_TIMEOUT.toSeconds(), TimeUnit.SECONDS).toString())
        .contains("revoked")
        .doesNotContain(PermissionFixture.SECRET);
    assertRejected(() -> waybill.complete(lease, "too late"), "lease has ended");
    rest.awaitJob(leased, "failed");
  }
}
