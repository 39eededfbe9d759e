package io.waybill.web.send;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.WaybillException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BulkSendTest {
  private static List<Job> parseJobs(String json) throws IOException {
    return new BulkSendParser("orders", json.length())
        .readJobs(new BufferedReader(new StringReader(json)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{\"body\":\"a\"},\n{\"body\":\"b\"}]",
        "{\"body\":\"a\"}\n{\"body\":\"b\"}",
        "\r\n {\"body\":\"a\"} \r\n\r\n{\"body\":\"b\"}\r\n\r\n"
      })
  void arrayAndJsonLinesGiveTheSameJobs(String json) throws IOException {
    assertThat(parseJobs(json)).map(job -> job.body().text()).containsExactly("a", "b");
  }

  @Test
  void nullIsAbsent() throws IOException {
    List<Job> jobs =
        parseJobs(
            """
            {"properties": {"amount": null, "note": "", "count": 2, "rate": 0.5, "paid": true}}
            {"properties": null, "label": null, "base64": null, "body": "text"}
            """);

    assertThat(jobs.getFirst().properties())
        .isEqualTo(Map.of("note", "", "count", 2L, "rate", 0.5, "paid", true));
    assertThat(jobs.getLast().properties()).isEmpty();
    assertThat(jobs.getLast().body().text()).isEqualTo("text");
  }

  @Test
  void jsonBodyKeepsItsValues() throws IOException {
    String body = "{\"a\":[19.90,null,true,{\"b\":\"ü😀\"}],\"c\":123456789012345678901234}";

    Job job = parseJobs("{\"body\":" + body + ",\"contentType\":\"application/x+json\"}").get(0);

    assertThat(job.body().text()).isEqualTo(body);
    assertThat(job.body().contentType()).isEqualTo("application/x+json");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '' | JSON array of objects, or JSON Lines
          '{}\n\n{"priority":11}' | line 3: priority
          '{}\n{"body":' | Line 2 is not valid JSON Lines
          {} {} | Line 1 is not valid JSON Lines
          [{}] [{}] | not valid JSON
          [{}, 1] | [1]: a JSON object was expected
          {"body":"a","body":"b"} | body: it is given more than once
          {"body":"a","base64":"YQ=="} | not both
          {"properties":{"a":1,"a":2}} | a: it is given more than once
          {"properties":{"a":1e999}} | does not fit a double
          {"properties":{"a":9223372036854775808}} | does not fit a long
          {"body":["\\ud800"]} | unpaired surrogate
          """)
  void invalidInputIsRejectedWithItsLocation(String json, String expectedMessage) {
    assertThatThrownBy(() -> parseJobs(json))
        .isInstanceOf(WaybillException.class)
        .hasMessageContaining(expectedMessage);
  }

  @Test
  void sendThatCannotFitTheHeapIsRejected() {
    var bulkSend = new BulkSendParser("orders", Runtime.getRuntime().maxMemory());

    assertThatThrownBy(() -> bulkSend.readJobs(new BufferedReader(new StringReader("{}"))))
        .hasMessageContaining("half of the server's heap");
  }
}
