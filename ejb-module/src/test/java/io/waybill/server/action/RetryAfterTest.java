package io.waybill.server.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryAfterTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          120                              | 120
          99999999999999999999999          | 86400
          Fri, 08 Jan 2027 12:01:30 GMT    | 90
          Friday, 08-Jan-27 12:01:30 GMT   | 90
          Fri, 08-Jan-2027 12:01:30 GMT    | 90
          Fri Jan  8 12:01:30 2027         | 90
          Sun Jan 10 12:00:00 2027         | 86400
          Sunday, 06-Nov-94 08:49:37 GMT   | 0
          -5                               | 0
          soon                             | 0
          """)
  void headerGivesTheExpectedDelay(String value, long expectedSeconds) {
    assertThat(RetryAfter.parseDelay(value, Instant.parse("2027-01-08T12:00:00Z")))
        .hasSeconds(expectedSeconds);
  }
}
