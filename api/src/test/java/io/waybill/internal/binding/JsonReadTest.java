package io.waybill.internal.binding;

import static io.waybill.internal.binding.BindingAssertions.assertUnreadable;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReadTest {
  enum Status {
    OPEN,
    IN_PROGRESS
  }

  record Line(String itemCode, int quantity, boolean rush, Status status) {}

  record Order(List<Line> lines, Optional<String> note) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Values(
      int count,
      Long total,
      byte flags,
      char grade,
      float ratio,
      double weight,
      boolean rush,
      Status status,
      BigInteger serial,
      LocalDate day,
      OffsetDateTime time,
      UUID id,
      OptionalInt limit,
      String text,
      int[] sizes,
      byte[] scan,
      List<Integer> counts,
      Map<Integer, String> names) {}

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          count | 9999999999 | 9999999999
          count | 2.7 | 2.7
          count | "1 2" | 1 2
          count | "1.000" | thousands separator
          count | "" | ""
          count | null | null
          count | true | true
          count | [1] | an array
          total | 9223372036854775808 | 9223372036854775808
          total | 1e999999999 | out of range
          flags | 200 | 200
          grade | "AB" | AB
          ratio | 16777217 | 16777217
          ratio | 1e39 | 1e39
          weight | 9007199254740993 | 9007199254740993
          weight | 1e-400 | 1e-400
          weight | "1d" | 1d
          rush | 2 | 2
          rush | "maybe" | maybe
          status | "closed" | expected one of [OPEN, IN_PROGRESS]
          status | 0 | 0
          serial | 1e999999999 | 1e999999999
          day | "2027-02-30" | 2027-02-30
          day | "2027-02-03T23:00:00Z" | 2027-02-03T23
          time | 1700000000 | 1700000000
          id | "1-2-3-4-5" | 1-2-3-4-5
          limit | 2.7 | 2.7
          limit | 9999999999 | 9999999999
          text | {"a": 1} | an object
          sizes | [1, 2.7] | sizes[1]: "2.7"
          sizes | [null] | null
          scan | [256] | 256
          scan | "no base64!" | no base64!
          counts | [1, 9999999999] | counts[1]: "9999999999"
          counts | 7 | 7
          names | {"x": "y"} | "x"
          names | {"1": "y", "01": "z"} | the key 1 occurs twice
          """)
  void valueThatDoesNotFitFailsWithFieldAndValue(String field, String json, String expected) {
    assertUnreadable(
        "{\"%s\": %s}".formatted(field, json), Values.class, "field " + field, expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'itemCode':'A','quantity':5,'rush':true,'status':'IN_PROGRESS'}",
        "\uFEFF\r\n{'itemCode':'A','quantity':5.000,'rush':1,'status':'in progress'}\r\n",
        "{'ItemCode':'A','Quantity':' 5 ','RUSH':'True','Status':'in_progress'}",
        "{'item_code':'A','quantity':5e0,'rush':true,'status':'IN_PROGRESS','new':{'a':[1]}}",
        "{'item-code':'B','itemCode':'A','quantity':5,'Quantity':'x','rush':1,'status':'IN_PROGRESS'}"
      })
  void evidentSpellingsBindAlike(String json) {
    assertThat(Body.of(json.replace('\'', '"')).as(Line.class))
        .isEqualTo(new Line("A", 5, true, Status.IN_PROGRESS));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [{"quantity":1},{"quantity":2}] | an array is not a valid Line
          {"quantity":1} {"quantity":2} | more JSON follows
          {"quantity":1} thanks | thanks
          {"quantity":1,"quantity":2} | quantity
          {"Quantity":1,"QUANTITY":2} | both match quantity
          {"amount":1} | no field is known: found "amount"
          {} | the object is empty
          "text" | "text" is not a valid Line
          null | it is empty
          {"quantity":1 | line 1
          """)
  void documentThatIsNotOneValueOfTheTypeFails(String json, String expected) {
    assertUnreadable(json, Line.class, expected);
  }

  @Test
  void nestedErrorHasItsPath() {
    assertUnreadable(
        "{\"lines\":[{\"quantity\":1},{\"quantity\":2.5}]}", Order.class, "lines[1].quantity");
    assertUnreadable("{\"lines\":[{\"amount\":1}]}", Order.class, "lines[0]: no field is known");
  }

  @Test
  void absentFieldsHaveTheirDefaults() {
    assertThat(Body.of("{\"lines\":[{\"itemCode\":\"A\"}]}").as(Order.class))
        .isEqualTo(new Order(List.of(new Line("A", 0, false, null)), Optional.empty()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"AQL/\"", "\"AQL_\"", "\"AQ\\r\\nL/\"", "[1,2,-1]", "[1,2,255]"})
  void bytesAreReadFromBase64AndFromNumbers(String json) {
    assertThat(Body.of("{\"scan\":" + json + "}").as(Values.class).scan())
        .containsExactly(1, 2, -1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"2027-03-04T10:00+01:00", "2027-03-04 10:00:00+01:00", "2027-03-04t10:00:00+0100"})
  void timeKeepsItsOffsetInCommonSpellings(String text) {
    assertThat(Body.of("{\"time\":\"" + text + "\"}").as(Values.class).time())
        .hasToString("2027-03-04T10:00+01:00");
  }

  @Test
  void untypedNumbersAreExactDecimals() {
    assertThat(Body.of("{\"a\":1,\"b\":[19.90]}").as(Object.class))
        .isEqualTo(Map.of("a", BigDecimal.ONE, "b", List.of(new BigDecimal("19.90"))));
  }

  @Test
  void nestingIsLimited() {
    assertUnreadable("[".repeat(501) + "]".repeat(501), Object.class, "depth", "500");
  }
}
