package io.waybill.http;

import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.assertProblem;
import static io.waybill.http.RestFixture.generateName;
import static io.waybill.http.RestFixture.getJobIds;
import static io.waybill.http.RestFixture.takeJob;
import static io.waybill.http.RestFixture.urlEncode;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import java.net.http.HttpClient;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Iterator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TopicEndpointsIT {
  private final String topic =
      REST.put("/topics/" + generateName(), "").assertSuccess().getJson().getString("name");
  private final String messages = "/topics/" + topic + "/messages";

  @Test
  @Timeout(30)
  void listenerGetsOnlyWhatItSelectsWhileItListens() throws Exception {
    REST.post(messages + "?property=region=north", "before").assertSuccess();
    var request =
        REST.createRequest("/topics/" + topic + "/events?selector=" + urlEncode("region = 'north'"))
            .build();

    try (Stream<String> stream =
        HttpClient.newHttpClient().send(request, BodyHandlers.ofLines()).body()) {
      Iterator<String> lines = stream.filter(line -> !line.isBlank()).iterator();
      assertThat(lines.next()).contains("listening");
      REST.post(messages + "?property=region=south", "other").assertSuccess();
      REST.post(messages + "?property=region=north", "two\nlines, grüße").assertSuccess();

      assertThat(lines.next()).startsWith("data:").contains("\"text\":\"two\\nlines, grüße\"");
    }
  }

  @Test
  void invalidListenerIsRejectedBeforeTheStreamStarts() {
    assertProblem(REST.get("/topics/nowhere/events"), 404, "nowhere");
    assertProblem(REST.get("/topics/" + topic + "/events?selector=a+%3D"), 400, "selector");
  }

  @Test
  void eachSubscriptionGetsItsOwnJobOfWhatItSelects() {
    REST.put("/queues/all@" + topic, "{\"pull\": true}").assertSuccess();
    REST.put("/queues/north@" + topic, "{\"pull\": true, \"selector\": \"region = 'north'\"}")
        .assertSuccess();

    REST.post(messages + "?property=region=south", "south").assertSuccess();
    String publication =
        REST.post(messages + "?property=region=north", "north")
            .assertSuccess()
            .getJson()
            .getString("publication");

    assertThat(takeJob("all@" + topic).getJsonObject("body").getString("text")).isEqualTo("south");
    JsonObject north = takeJob("north@" + topic);
    assertThat(north.getJsonObject("body").getString("text")).isEqualTo("north");
    assertThat(REST.get("/jobs/" + north.getString("id")).getJson().getString("publication"))
        .isEqualTo(publication);
    assertThat(getJobIds(REST.get("/jobs?publication=" + publication).getJson())).hasSize(2);
    assertThat(REST.get("/topics/" + topic).getJson().getJsonArray("subscriptions")).hasSize(2);
  }

  @Test
  void deletingATopicDeletesItsSubscriptionsAndRejectsMessages() {
    REST.put("/queues/audit@" + topic, "{}").assertSuccess();
    assertThat(REST.get("/topics").getText()).contains("audit@" + topic);

    assertThat(REST.delete("/topics/" + topic).getStatus()).isEqualTo(204);

    assertProblem(REST.get("/queues/audit@" + topic), 404, topic);
    assertProblem(REST.post(messages, "x"), 404, topic);
  }
}
