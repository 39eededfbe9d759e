package io.waybill.limits;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.harness.RestClient;
import io.waybill.harness.RestResponse;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;

/** The limits on the admin pages' forms. */
final class Forms {
  private Forms() {}

  @ChecksLimit("A form on the pages")
  static void tryFormSizes(DocumentedLimit limit, ProtocolClients clients) {
    var loginUri = clients.server.resolveUri("/waybill/login");
    var authenticated = clients.rest.createRequest("").uri(loginUri);
    var anonymous = HttpRequest.newBuilder(loginUri);

    assertThat(postForm(authenticated, limit.getValue()).getStatus()).isEqualTo(200);
    assertThat(postForm(authenticated, limit.getValueAboveLimit()).getText())
        .contains(limit.getExpectedText());
    assertThat(postForm(anonymous, limit.getValue(1)).getStatus()).isEqualTo(200);
    assertThat(postForm(anonymous, limit.getValue(1) + 1).getStatus()).isEqualTo(413);
  }

  private static RestResponse postForm(HttpRequest.Builder request, int byteCount) {
    return RestClient.send(
        request
            .setHeader("Content-Type", "application/x-www-form-urlencoded")
            .POST(BodyPublishers.ofString("x=" + "x".repeat(byteCount - 2))));
  }
}
