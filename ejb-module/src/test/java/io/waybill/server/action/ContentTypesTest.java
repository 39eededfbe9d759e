package io.waybill.server.action;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContentTypesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          text/csv;header=present;charset=latin1 | text/csv;header=present; charset=UTF-8
          text/plain, text/plain; charset=latin1 | text/plain, text/plain; charset=UTF-8
          text/plain; charset=                   | text/plain; charset=UTF-8
          application/json                       | application/json
          json                                   | json
          """)
  void onlyTheCharsetOfATextBodyIsRewritten(String declaredType, String expectedHeader) {
    assertThat(ContentTypes.of(Body.text("x", declaredType))).isEqualTo(expectedHeader);
  }
}
