package io.waybill.web.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.JobQuery;
import io.waybill.JobQuery.Field;
import io.waybill.JobState;
import io.waybill.web.page.PageUrls;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class SearchQueryParserTest {
  private static final Clock CLOCK =
      Clock.fixed(Instant.parse("2027-01-05T10:00:00Z"), ZoneOffset.UTC);

  @Test
  void termsBecomeFiltersAndTheRemainderIsOneValue() {
    JobQuery query =
        SearchQueryParser.parse(
            " Queue: mail  Order  17 STATE:failed,Expired from:2h label:\"a b\"", CLOCK);

    assertThat(query.filters())
        .isEqualTo(Map.of(Field.QUEUE, "mail", Field.ANY, "Order  17", Field.LABEL, "a b"));
    assertThat(query.states()).containsExactlyInAnyOrder(JobState.FAILED, JobState.EXPIRED);
    assertThat(query.from()).isEqualTo("2027-01-05T08:00:00Z");
  }

  @Test
  void pastedJmsMessageIdKeepsItsPrefix() {
    assertThat(SearchQueryParser.parse("ID:4f2a-17", CLOCK).filters())
        .isEqualTo(Map.of(Field.ANY, "ID:4f2a-17"));
  }

  @Test
  void twoValuesForOneFieldAreRejectedRatherThanOneDropped() {
    assertThatThrownBy(() -> SearchQueryParser.parse("queue:a queue:b", CLOCK))
        .hasMessageStartingWith("queue:");
  }

  @Property(seed = "1", tries = 300)
  void linkToAValueFindsThatValue(
      @ForAll @Chars({'a', ' ', '"', ':', '&', '+', '%', 'é', '\u00a0'}) String value) {
    Assume.that(!value.isBlank());
    String input =
        URLDecoder.decode(
            PageUrls.buildSearchUrl("label", value, "").split("q=", 2)[1], StandardCharsets.UTF_8);

    assertThat(SearchQueryParser.parse(input, CLOCK).filters())
        .isEqualTo(Map.of(Field.LABEL, value.strip()));
  }
}
