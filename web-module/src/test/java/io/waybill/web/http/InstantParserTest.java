package io.waybill.web.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.WaybillException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InstantParserTest {
  private static final Clock BERLIN =
      Clock.fixed(Instant.parse("2027-01-05T10:00:00Z"), ZoneId.of("Europe/Berlin"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-01-05T08:00:00Z",
        " 2027-01-05t08:00:00.000z ",
        "2027-01-05 08:00 UTC",
        "2027-01-05T10:00+02:00",
        "2027-01-05T10:00:00 02:00",
        "2027-01-05 03:00 -0500",
        "2027/1/5 9:00",
        "2027-01-05, 09:00:00",
        "5 Jan 2027 09:00",
        "January 5, 2027 9:00",
        "05-JAN-2027 08:00 UTC",
        "05.01.2027 09:00",
        "5.1.2027, 9:00",
        "2027-01-05 9:00 AM",
        "Jan 5th, 2027 at 9am",
        "2027-01-05 5:00\u202fp.m. Asia/Tokyo",
        "2027-01-05 12:00 AM PST",
        "Tue, 05 Jan 2027 08:00:00 GMT",
        "Tuesday, 5 January 2027 09:00 +0100",
        "Tue Jan  5 09:00:00 CET 2027",
        "Tue Jan 05 2027 09:00:00 GMT+0100 (Central European Standard Time)",
        "2027-01-05T09:00+01:00[Europe/Berlin]",
        "2027-01-05T03:00[America/New_York]",
        "2027-01-05T08:00Z[UTC]",
        "2027-01-05 10:00 GMT+2",
        "20270105T080000Z",
        "today 9:00",
        "02:00:00 ago",
        "2h ago",
        "120 Minutes AGO"
      })
  void everyFormatOfOneTimeParsesToTheSameInstant(String input) {
    assertThat(InstantParser.parse(input, BERLIN)).isEqualTo("2027-01-05T08:00:00Z");
  }

  @ParameterizedTest
  @ValueSource(strings = {"28/01/2027", "1/28/2027", "28.01.2027", "28. 1. 2027 0:00"})
  void dateThatEndsWithItsYearIsReadIfOnlyOnePartCanBeTheMonth(String input) {
    assertThat(InstantParser.parse(input, BERLIN)).isEqualTo("2027-01-27T23:00:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "04.03.2027|2027-03-03T23:00:00Z",
        "2027-03-28 2:05 PM|2027-03-28T12:05:00Z",
        "2027-03-28 12:05 PM|2027-03-28T10:05:00Z",
        "Sun, 28 Mar 2027 14:05:00 GMT|2027-03-28T14:05:00Z",
        "2027-03-28T14:05:00+02:00[Europe/Berlin]|2027-03-28T12:05:00Z",
        "2027-10-31T02:30+01:00[Europe/Berlin]|2027-10-31T01:30:00Z",
        "2027-03-28 14:05 America/Denver|2027-03-28T20:05:00Z",
        "in 1w|2027-01-12T10:00:00Z"
      })
  void commonFormatIsParsed(String text, Instant expected) {
    assertThat(InstantParser.parse(text, BERLIN)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "04/03/2027|the day or the month first",
        "Mon, 28 Mar 2027 14:05:00 GMT|is a sunday",
        "2027-03-28 14:05 PM|1 to 12",
        "2027-03-28 02:30|daylight saving skips",
        "2027-10-31 02:30|occurs twice",
        "2027-07-01T14:05+01:00[Europe/Berlin]|is +02:00, not +01:00",
        "2027-07-01 14:05 EST|is -04:00, not -05:00",
        "2027-07-01 14:05 IST|unknown or ambiguous"
      })
  void refusalStatesTheReason(String text, String reason) {
    assertThatThrownBy(() -> InstantParser.parse(text, BERLIN))
        .hasMessageContainingAll(text, reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"today", "2027-01-05"})
  void dayStartsInTheViewersZone(String input) {
    assertThat(InstantParser.parse(input, BERLIN)).isEqualTo("2027-01-04T23:00:00Z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "01/05/2027",
        "01-05-2027",
        "5 Foo 2027",
        "13/13/2027",
        "may jun 2027",
        "2027-02-30",
        "2027-01-05 25:00",
        "soon",
        "5"
      })
  void ambiguousOrInvalidTimeIsRejectedWithItsText(String input) {
    assertThatThrownBy(() -> InstantParser.parse(input, BERLIN))
        .isInstanceOf(WaybillException.class)
        .hasMessageContaining(input);
  }
}
