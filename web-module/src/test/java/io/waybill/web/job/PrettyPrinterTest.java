package io.waybill.web.job;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class PrettyPrinterTest {
  @Test
  void jsonKeepsEveryDigitEscapeAndRepeatedKey() {
    assertThat(
            PrettyPrinter.formatText(
                "{\"n\":12345678901234567890.10,\"n\":[1e3,{}],\"s\":\"a\\\", {b\"}"))
        .isEqualTo(
            """
            {
              "n": 12345678901234567890.10,
              "n": [
                1e3,
                {}
              ],
              "s": "a\\", {b"
            }\
            """);
  }

  @Test
  void xmlKeepsItsTextAndEntities() {
    assertThat(PrettyPrinter.formatText("<a x='>'><b> 1.10 &e; </b><c/><d></d></a>"))
        .isEqualTo("<a x='>'>\n  <b> 1.10 &e; </b>\n  <c/>\n  <d></d>\n</a>");
  }

  @Property(seed = "1", tries = 2000)
  void onlyWhitespaceChanges(
      @ForAll
          @StringLength(max = 8)
          @Chars({'<', '>', '/', '[', ']', '{', '}', '"', ',', ':', '1', ' ', '\\'})
          String text) {
    assertThat(PrettyPrinter.formatText(text)).isEqualToIgnoringWhitespace(text);
  }
}
