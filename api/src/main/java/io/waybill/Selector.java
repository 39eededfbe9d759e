package io.waybill;

import java.io.Serializable;
import java.util.Collection;
import java.util.stream.Collectors;

/** A JMS message selector, like {@code region = 'north' AND amount > 100}. */
public record Selector(String expression) implements Serializable {
  /** Matches every job. */
  public static final Selector ALL = new Selector("");

  /** Matches one correlation ID, with special characters escaped. */
  public static Selector correlationId(String correlationId) {
    return new Selector("JMSCorrelationID = " + quoteLiteral(correlationId));
  }

  /** Matches the jobs whose property, of any name, has one of the values. */
  public static Selector in(String property, Collection<String> values) {
    if (values.isEmpty()) {
      return new Selector("FALSE");
    }
    String identifier = '"' + property.replace("\"", "\"\"") + '"';
    return new Selector(
        values.stream()
            .map(Selector::quoteLiteral)
            .collect(Collectors.joining(",", identifier + " IN (", ")")));
  }

  private static String quoteLiteral(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
