package io.waybill.server.persistence;

import io.waybill.WaybillException;

/** A page's cursor is the time of its last row, in epoch microseconds. */
public final class Cursors {
  private Cursors() {}

  public static long parseTimestamp(String cursor) {
    if (!cursor.strip().matches("\\d{1,18}")) {
      throw WaybillException.invalid(
              "\"%s\" is not a valid cursor; use the one from the previous page", cursor)
          .inField("cursor");
    }
    return Long.parseLong(cursor.strip());
  }
}
