package io.waybill.internal.binding;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.Function;

/** Converts text to a number, and throws where the JDK would wrap, truncate or round. */
final class NumberParser {
  /** Bounds the cost of a conversion, which is quadratic in the digit count. */
  private static final int MAX_DIGITS = 1000;

  // Every decimal of this many digits survives the conversion to binary and back (IEEE 754).
  private static final int DOUBLE_DIGITS = 15;
  private static final int FLOAT_DIGITS = 6;

  private NumberParser() {}

  static BigDecimal parseDecimal(String text) {
    if (text.length() > MAX_DIGITS) {
      throw new ScalarParser.InvalidValue("a number has at most " + MAX_DIGITS + " characters");
    }
    return new BigDecimal(text);
  }

  static BigInteger parseBigInteger(String text) {
    BigDecimal number = parseWholeNumber(text);
    if (number.scale() < -MAX_DIGITS) {
      throw new ScalarParser.InvalidValue("a number has at most " + MAX_DIGITS + " digits");
    }
    return number.toBigIntegerExact();
  }

  static Object parseInteger(String text, Function<BigDecimal, Object> narrow) {
    BigDecimal number = parseWholeNumber(text);
    try {
      return narrow.apply(number);
    } catch (ArithmeticException _) {
      throw new ScalarParser.InvalidValue("it is out of range");
    }
  }

  static double parseDouble(String text) {
    return parseFloatingPoint(text, Double::valueOf, DOUBLE_DIGITS).doubleValue();
  }

  static float parseFloat(String text) {
    return parseFloatingPoint(text, Float::valueOf, FLOAT_DIGITS).floatValue();
  }

  private static BigDecimal parseWholeNumber(String text) {
    BigDecimal number = parseDecimal(text);
    if (number.scale() <= 0) {
      return number;
    }
    number = number.stripTrailingZeros();
    if (number.scale() > 0) {
      throw new ScalarParser.InvalidValue("it has a fraction");
    }
    return number;
  }

  private static Number parseFloatingPoint(
      String text, Function<String, Number> parse, int exactDigits) {
    return switch (text) {
      case "NaN", "Infinity", "-Infinity" -> parse.apply(text);
      case "INF", "-INF" -> parse.apply(text.replace("INF", "Infinity"));
      default -> {
        BigDecimal sent = parseDecimal(text);
        Number value = parse.apply(text);
        if (sent.precision() <= exactDigits && Math.abs((long) sent.scale()) <= exactDigits) {
          yield value;
        } else if (Double.isInfinite(value.doubleValue())) {
          throw new ScalarParser.InvalidValue("it is out of range");
        } else if (!hasSameDigits(value, sent)) {
          throw new ScalarParser.InvalidValue("it would be rounded to " + value);
        }
        yield value;
      }
    };
  }

  // A sender may print more digits than the shortest form, as in 0.10000000000000001 for 0.1.
  private static boolean hasSameDigits(Number value, BigDecimal sent) {
    if (new BigDecimal(value.toString()).compareTo(sent) == 0) {
      return true;
    }
    var sentDigits = new MathContext(sent.precision(), RoundingMode.HALF_EVEN);
    return new BigDecimal(value.doubleValue()).round(sentDigits).compareTo(sent) == 0;
  }
}
