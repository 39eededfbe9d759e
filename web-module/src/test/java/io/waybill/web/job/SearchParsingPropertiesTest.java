package io.waybill.web.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.waybill.JobQuery;
import io.waybill.JobQuery.Field;
import io.waybill.JobState;
import io.waybill.WaybillException;
import io.waybill.web.http.InstantParser;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Property-based tests of the parsers of search queries and times. */
class SearchParsingPropertiesTest {
  private static final Clock CLOCK =
      Clock.fixed(Instant.parse("2027-01-05T10:00:00Z"), ZoneOffset.UTC);

  @Provide
  Arbitrary<String> nearMisses() {
    return Arbitraries.oneOf(
            Arbitraries.of(
                "from:",
                "until:",
                "state:",
                "queue:",
                "ſtate:",
                "KİND:",
                "\"",
                "\"\"",
                " ",
                ",",
                ":",
                "failed",
                "2027-02-30",
                "2027-1-1",
                "9999-12-31",
                "T",
                "24:00",
                "1:05",
                "+19",
                "-01:99",
                "z",
                "in ",
                "ago",
                "9999d",
                "2h",
                "%s"),
            Arbitraries.strings().ofMaxLength(2))
        .list()
        .ofMaxSize(6)
        .map(pieces -> String.join("", pieces));
  }

  @Provide
  Arbitrary<String> spellings() {
    return Arbitraries.of(
        "uuuu-MM-dd'T'HH:mm:ssXXX",
        "uuuu-MM-dd HH:mm xx",
        "uuuu/M/d H:mm:ss.SSS xxx",
        "uuuu.MM.dd, HH:mmxxx",
        "uuuu-MM-dd't'HH:mm:ss,SSSXXX",
        "uuuu-MM-dd\u00a0HH:mmxxx",
        " uuuu-MM-dd  HH:mm 'UTC'xxx\n");
  }

  @Provide
  Arbitrary<String> gaps() {
    return Arbitraries.of(" ", "   ", "\t", "\r\n");
  }

  @Property(seed = "1", tries = 3000)
  void anyTextIsParsedOrRejectedWithAReason(@ForAll("nearMisses") String text) {
    assertThat(
            new Throwable[] {
              catchThrowable(() -> SearchQueryParser.parse(text, CLOCK)),
              catchThrowable(() -> InstantParser.parse(text, CLOCK))
            })
        .allMatch(thrown -> thrown == null || thrown instanceof WaybillException);
  }

  @Property(seed = "2", tries = 500)
  void everyFormatOfATimeParsesToTheSameInstant(
      @ForAll @IntRange(max = 60_000_000) int minute,
      @ForAll @IntRange(min = -48, max = 56) int quarterHours,
      @ForAll("spellings") String pattern) {
    Instant instant = Instant.ofEpochSecond(60L * minute);
    String input =
        DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
            .format(instant.atOffset(ZoneOffset.ofTotalSeconds(900 * quarterHours)));

    assertThat(InstantParser.parse(input, CLOCK)).isEqualTo(instant);
  }

  @Property(seed = "3", tries = 300)
  void orderCaseAndSpacingOfTermsNeverChangeASearch(
      @ForAll long shuffleSeed,
      @ForAll("gaps") String gap,
      @ForAll boolean upperCase,
      @ForAll boolean gapAfterColon) {
    var terms = new ArrayList<String>();
    for (List<String> term :
        List.of(
            List.of("queue", "mail"),
            List.of("state", "failed"),
            List.of("label", "\"a b\""),
            List.of("from", "2h"))) {
      terms.add(
          (upperCase ? term.get(0).toUpperCase(Locale.ROOT) : term.get(0))
              + ":"
              + (gapAfterColon ? gap : "")
              + term.get(1));
    }
    terms.add("4711");
    Collections.shuffle(terms, new Random(shuffleSeed));

    assertThat(SearchQueryParser.parse(gap + String.join(gap, terms) + gap, CLOCK))
        .isEqualTo(
            JobQuery.ALL
                .where(Field.QUEUE, "mail")
                .where(Field.LABEL, "a b")
                .where(Field.ANY, "4711")
                .in(Set.of(JobState.FAILED))
                .between(Instant.parse("2027-01-05T08:00:00Z"), null));
  }
}
