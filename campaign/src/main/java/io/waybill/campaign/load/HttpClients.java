package io.waybill.campaign.load;

import io.waybill.campaign.app.Payloads;
import io.waybill.campaign.check.SendResult;
import io.waybill.campaign.environment.NodeHttpClient;
import io.waybill.campaign.environment.TestEnvironment;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.ThreadLocalRandom;

/** The senders that use HTTP. Each call selects a random node. */
record HttpClients(TestEnvironment environment) {
  private static final int RETRY_MILLIS = 250;

  SendResult sendThroughFacade(String queue, int first, int count) throws InterruptedException {
    return sendRequest(createFacadeRequest(queue, first, count, ""));
  }

  /**
   * Sends in a transaction with a row of the sender's own, and rolls back one transaction in four.
   */
  SendResult sendInTransaction(String queue, int first, int count) throws InterruptedException {
    String completion = ThreadLocalRandom.current().nextInt(4) == 0 ? "rollback" : "commit";
    return sendRequest(createFacadeRequest(queue, first, count, "&transaction=" + completion));
  }

  ProtocolClient createRestClient() {
    return (queue, job, ignoredCount) -> sendRequest(createRestRequest(queue, job, ""));
  }

  ProtocolClient createOrderKeyClient() {
    return (queue, job, ignoredCount) ->
        sendRequest(createRestRequest(queue, job, "&orderKey=one"));
  }

  /**
   * Sends each job with an idempotency key, retrying through faults, until it is accepted twice.
   */
  ProtocolClient createIdempotencyKeyClient() {
    return (queue, job, ignoredCount) -> {
      for (int accepted = 0; accepted < 2; ) {
        if (sendRequest(createRestRequest(queue, job, "").header("Idempotency-Key", "key-" + job))
            == SendResult.ACCEPTED) {
          accepted++;
        } else {
          Thread.sleep(RETRY_MILLIS);
        }
      }
      return SendResult.ACCEPTED;
    };
  }

  private HttpRequest.Builder createFacadeRequest(
      String queue, int first, int count, String extraQuery) {
    return environment
        .selectRandomNode()
        .createApplicationRequest(
            "/send?queue=%s&first=%d&count=%d%s".formatted(queue, first, count, extraQuery));
  }

  private HttpRequest.Builder createRestRequest(String queue, int job, String extraQuery) {
    return environment
        .selectRandomNode()
        .createApiRequest(
            "/queues/%s/jobs?action=work&correlationId=%d%s".formatted(queue, job, extraQuery))
        .header("Content-Type", "text/plain")
        .POST(HttpRequest.BodyPublishers.ofString(Payloads.createBody(job)));
  }

  private static SendResult sendRequest(HttpRequest.Builder request) throws InterruptedException {
    try {
      HttpResponse<String> response = NodeHttpClient.send(request);
      return switch (response.statusCode()) {
        case 200 -> SendResult.valueOf(response.body());
        case 202 -> SendResult.ACCEPTED;
        default -> response.statusCode() < 500 ? SendResult.REFUSED : SendResult.UNKNOWN;
      };
    } catch (ConnectException e) {
      return SendResult.REFUSED;
    } catch (IOException e) {
      return SendResult.UNKNOWN;
    }
  }
}
