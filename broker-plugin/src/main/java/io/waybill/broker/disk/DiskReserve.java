package io.waybill.broker.disk;

import io.waybill.WaybillException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the disk reserve setting, such as {@code 500MB}, {@code 2 GB} or {@code 5%}. */
final class DiskReserve {
  static final String PROPERTY = "waybill.disk-reserve";

  private static final long DEFAULT_BYTES = 2L << 30;
  private static final Pattern AMOUNT =
      Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?)\\s*(?:(%)|([kmgt])(?:i?b)?|b?)");

  private DiskReserve() {}

  /** A blank setting means 2 GiB, or a tenth of a smaller disk. */
  static long parseBytes(String setting, long diskBytes) {
    if (setting.isBlank()) {
      return Math.min(DEFAULT_BYTES, diskBytes / 10);
    }
    Matcher amount = AMOUNT.matcher(setting.strip().toLowerCase(Locale.ROOT));
    if (!amount.matches()) {
      throw WaybillException.invalid(
          "%s is \"%s\"; write a size or a share, like 500MB, 2GB or 5%%", PROPERTY, setting);
    }
    double number = Double.parseDouble(amount.group(1));
    if (amount.group(2) != null) {
      return (long) (diskBytes * number / 100);
    }
    String unit = amount.group(3);
    return (long) Math.scalb(number, unit == null ? 0 : 10 * ("kmgt".indexOf(unit) + 1));
  }
}
