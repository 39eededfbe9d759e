package io.waybill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.waybill.internal.binding.QueuePatterns;
import io.waybill.internal.text.Durations;
import io.waybill.internal.text.Names;
import io.waybill.internal.text.Strings;
import io.waybill.internal.text.Zones;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

/** Property-based tests of the parsers of durations, names, ids, zones and settings. */
class InputParsingPropertiesTest {
  private static final List<Consumer<String>> PARSERS =
      List.of(
          Durations::parse,
          Names::requireValid,
          JobId::parse,
          JobState::parse,
          Zones::parse,
          Setting::named);

  @Provide
  Arbitrary<String> nearMisses() {
    return Arbitraries.oneOf(
            Arbitraries.of(
                "0",
                "1",
                "15",
                "999999999999999",
                "99999999999999999999",
                ".",
                ",",
                "-",
                "+",
                ":",
                " ",
                "\u00a0",
                "\n",
                "\0",
                "%s",
                "%",
                "P",
                "PT",
                "T",
                "D",
                "ms",
                "s",
                "h",
                "d",
                "days",
                "and",
                "UTC",
                "Europe/",
                "İ",
                "٣"),
            Arbitraries.strings().ofMaxLength(2))
        .list()
        .ofMaxSize(6)
        .map(pieces -> String.join("", pieces));
  }

  @Provide
  Arbitrary<String> gaps() {
    return Arbitraries.of("", " ", "  ", "\t", "\u00a0");
  }

  @Property(seed = "1", tries = 2000)
  void anyTextIsParsedOrRejectedWithAReason(
      @ForAll("nearMisses") String text, @ForAll Setting setting) {
    for (Consumer<String> parser : PARSERS) {
      assertParsedOrRejected(catchThrowable(() -> parser.accept(text)));
    }
    assertParsedOrRejected(
        catchThrowable(() -> QueueSettings.DEFAULTS.with(Map.of(setting.key(), text))));
  }

  @Property(seed = "2", tries = 2000)
  void acceptedSettingRoundTrips(@ForAll("nearMisses") String text, @ForAll Setting setting) {
    QueueSettings settings;
    try {
      settings = QueueSettings.DEFAULTS.with(Map.of(setting.key(), text));
    } catch (WaybillException rejection) {
      assertThat(rejection.field()).isEqualTo(setting.key());
      return;
    }
    assertThat(QueueSettings.DEFAULTS.with(settings.asText()).asText())
        .isEqualTo(settings.asText());
  }

  @Property(seed = "3", tries = 500)
  void spacesCaseAndSpellingNeverChangeADuration(
      @ForAll @IntRange(max = 999) int hours,
      @ForAll @IntRange(max = 999) int minutes,
      @ForAll("gaps") String gap,
      @ForAll("gaps") String padding,
      @ForAll boolean spelledOut,
      @ForAll boolean upperCase) {
    String input =
        padding
            + hours
            + gap
            + (spelledOut ? "hours and" : "h")
            + gap
            + minutes
            + gap
            + (spelledOut ? "minutes" : "m")
            + padding;

    assertThat(Durations.parse(upperCase ? input.toUpperCase(Locale.ROOT) : input))
        .isEqualTo(Duration.ofHours(hours).plusMinutes(minutes));
  }

  @Property(seed = "4", tries = 2000)
  void acceptedNameIsSafeInAnAddressAPathAndASelector(
      @ForAll
          @StringLength(max = 5)
          @Chars({'a', 'Z', '7', '.', '-', '_', ' ', '#', '*', '@', ':', '/', '\'', 'é', '\n'})
          String input) {
    String name = input.strip();
    boolean safe =
        name.chars().allMatch(c -> "aZ7.-_".indexOf(c) >= 0)
            && !name.isEmpty()
            && Character.isLetterOrDigit(name.charAt(0))
            && !name.contains("..")
            && !name.endsWith(".");

    if (safe) {
      assertThat(Names.requireValid(input)).isEqualTo(name);
    } else {
      assertThatThrownBy(() -> Names.requireValid(input)).hasMessageContaining("not a valid name");
    }
  }

  @Property(seed = "5", tries = 200)
  void idIsParsedIgnoringCaseAndPadding(
      @ForAll long high, @ForAll long low, @ForAll("gaps") String padding) {
    var id = new JobId(new UUID(high, low));

    assertThat(JobId.parse(padding + id.toString().toUpperCase(Locale.ROOT) + padding))
        .isEqualTo(id);
  }

  @Property(seed = "6", tries = 1000)
  void asteriskIsTheOnlyWildcardInAPattern(
      @ForAll @StringLength(max = 6) @Chars({'a', 'B', '.', '*', '\\', 'E', '('}) String pattern,
      @ForAll @StringLength(max = 6) @Chars({'A', 'b', '.', 'e'}) String name) {
    assertThat(QueuePatterns.compile(pattern).matcher(name).matches())
        .isEqualTo(matchesWildcard(Names.toKey(pattern), Names.toKey(name)));
  }

  @Property(seed = "7", tries = 500)
  void truncatedTextStatesTheOmittedLengthAndSplitsNoSurrogatePair(
      @ForAll @IntRange(min = 1, max = 20) int limit,
      @ForAll @IntRange(min = 11, max = 30) int emojiCount) {
    String text = "😀".repeat(emojiCount);
    int keptLength = limit / 2 * 2;

    assertThat(Strings.truncate(text, limit))
        .isEqualTo(
            text.substring(0, keptLength)
                + "… [cut: "
                + (text.length() - keptLength)
                + " more characters]");
  }

  private static boolean matchesWildcard(String pattern, String name) {
    if (pattern.startsWith("*")) {
      return matchesWildcard(pattern.substring(1), name)
          || (!name.isEmpty() && matchesWildcard(pattern, name.substring(1)));
    } else if (pattern.isEmpty() || name.isEmpty()) {
      return pattern.equals(name);
    }
    return pattern.charAt(0) == name.charAt(0)
        && matchesWildcard(pattern.substring(1), name.substring(1));
  }

  private static void assertParsedOrRejected(Throwable thrown) {
    if (thrown != null) {
      assertThat(thrown).isInstanceOf(WaybillException.class);
    }
  }
}
