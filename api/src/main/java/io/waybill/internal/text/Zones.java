package io.waybill.internal.text;

import io.waybill.WaybillException;
import java.time.DateTimeException;
import java.time.ZoneId;

/** Parses time zones from user input. */
public final class Zones {
  private Zones() {}

  /** Parses a zone name, ignoring case, or an offset. */
  public static ZoneId parse(String input) {
    String name = input.strip();
    try {
      return ZoneId.of(
          ZoneId.getAvailableZoneIds().stream()
              .filter(name::equalsIgnoreCase)
              .findAny()
              .orElse(name));
    } catch (DateTimeException e) {
      throw WaybillException.invalid(
              "\"%s\" is not a time zone; write one like Europe/Berlin", name)
          .inField("zone");
    }
  }
}
