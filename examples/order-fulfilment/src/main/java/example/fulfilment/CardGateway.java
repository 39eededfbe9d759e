package example.fulfilment;

import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** The client of a card gateway. It is outside XA, so each call names its charge by a key. */
@ApplicationScoped
public class CardGateway {
  private static final int PAYMENT_REQUIRED = 402;

  private final HttpClient client = HttpClient.newHttpClient();

  /** Charges the card once per {@code chargeKey}. Returns false if the card is declined. */
  public boolean chargeCard(String chargeKey, String cardToken, long cents)
      throws IOException, InterruptedException {
    return sendRequest("PUT", chargeKey, cents + " " + cardToken) != PAYMENT_REQUIRED;
  }

  /** Has no effect if there is no such charge, or it is already refunded. */
  public void refundCharge(String chargeKey) throws IOException, InterruptedException {
    sendRequest("DELETE", chargeKey, "");
  }

  @PreDestroy
  void closeClient() {
    client.close();
  }

  private int sendRequest(String method, String chargeKey, String body)
      throws IOException, InterruptedException {
    var request =
        HttpRequest.newBuilder(URI.create(System.getProperty("gateway.url") + "/" + chargeKey))
            .timeout(Duration.ofSeconds(10))
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build();
    int status = client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
    if (status != 200 && status != PAYMENT_REQUIRED) {
      throw new IOException("The card gateway returned status " + status + " for " + method);
    }
    return status;
  }
}
