package io.waybill.wire.selector;

import static io.waybill.wire.selector.SelectorValidator.validateClientFilter;
import static io.waybill.wire.selector.SelectorValidator.validateSelector;
import static io.waybill.wire.selector.TokenizedSelector.toCoreFilter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Selector;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.selector.filter.FilterException;
import org.apache.activemq.artemis.selector.filter.Filterable;
import org.apache.activemq.artemis.selector.impl.SelectorParser;
import org.apache.activemq.artemis.utils.SelectorTranslator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorValidatorTest {
  private static final Map<String, Object> PROPERTIES =
      Map.of(
          "region", "north",
          "home", "north",
          "order-type", "rush",
          "mode", "PERSISTENT",
          "amount", 150,
          "paid", 100,
          "AMQDurable", "DURABLE",
          "AMQPriority", 7);

  private static final class Message implements Filterable {
    @Override
    public <T> T getBodyAs(Class<T> type) {
      return null;
    }

    @Override
    public Object getProperty(SimpleString name) {
      return PROPERTIES.get(name.toString());
    }

    @Override
    public Object getLocalConnectionId() {
      return null;
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "region = 'north'",
        "region = (home)",
        "\"order-type\" = 'rush'",
        "hyphenated_props:order-type = 'rush' AND JMSPriority > 4",
        "mode = 'PERSISTENT'",
        "mode IN ('PERSISTENT', 'x') AND JMSDeliveryMode = 'PERSISTENT'",
        "'PERSISTENT' = JMSDeliveryMode AND mode <> 'NON_PERSISTENT'",
        "amount > paid AND amount - paid = 50 AND amount-50 = 100 AND amount = paid + 50",
        "JMSPriority BETWEEN 5 AND 9 AND amount <> 0 AND other IS NULL",
        "region <> 'a-b = c'"
      })
  void validSelectorMatchesWhatItStates(String selector) throws FilterException {
    validateSelector(selector);
    assertThat(matchesMessage(toCoreFilter(selector))).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "region = \"north\"|region = 'north'",
        "region = north|region = 'north'",
        "amount > 1 AND (region<>north-east)|region <> 'north-east'",
        "day > \"2027-01-05\"|day > '2027-01-05'",
        "order-type = 'rush'|write \"order-type\" in double quotes",
        "line-1 = 'x'|write \"line-1\" in double quotes",
        "retry-count > 2|write \"retry-count\" in double quotes",
        "day = 2027-01-05|write '2027-01-05'",
        "zip = 01234|write '01234'",
        "note = null|note IS NULL",
        "NOT region IS NULL|region IS NOT NULL",
        "region == 'north'|region = 'north'",
        "region = \u2018north\u2019|region = 'north'"
      })
  void refusalShowsTheRightSpelling(String selector, String expected) {
    assertThatThrownBy(() -> validateSelector(selector)).hasMessageContaining(expected);
  }

  @Test
  void storedSelectorThatFailsValidationIsStillTranslated() {
    assertThat(toCoreFilter("region = north")).isEqualTo("region = north");
    assertThat(toCoreFilter("a-b = c AND JMSPriority>4")).isEqualTo("a-b = c AND AMQPriority > 4");
  }

  @Test
  void stringThatTheJmsClientRewritesIsRefusedWithASpellingThatMatches() throws FilterException {
    String spelling = "mode LIKE 'PERSISTENT%' AND mode NOT LIKE 'PERSISTENT_%'";
    String rewritten = SelectorTranslator.convertToActiveMQFilterString("mode = 'PERSISTENT'");
    assertThatThrownBy(() -> validateClientFilter(rewritten)).hasMessageContaining(spelling);

    String filter =
        SelectorTranslator.convertToActiveMQFilterString(
            spelling + " AND JMSDeliveryMode = 'PERSISTENT'");
    validateClientFilter(filter);
    assertThat(matchesMessage(filter)).isTrue();
  }

  @Test
  void factoryQuotesAnyPropertyName() throws FilterException {
    assertThat(matchesMessage(Selector.in("order-type", List.of("rush")).expression())).isTrue();
    assertThat(matchesMessage(Selector.in("region", List.of()).expression())).isFalse();
  }

  private static boolean matchesMessage(String filter) throws FilterException {
    return SelectorParser.parse(filter).matches(new Message());
  }
}
