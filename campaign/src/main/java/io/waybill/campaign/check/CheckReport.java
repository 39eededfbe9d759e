package io.waybill.campaign.check;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The checker's result: its counters, and each violation with its first examples. */
public final class CheckReport {
  private static final int MAX_EXAMPLES = 5;

  private final Map<String, Long> counters = new LinkedHashMap<>();
  private final Map<Violation, List<String>> violations = new EnumMap<>(Violation.class);

  void addCount(String counterName, long increment) {
    counters.merge(counterName, increment, Long::sum);
  }

  void addViolation(Violation violation, String example) {
    violations.computeIfAbsent(violation, first -> new ArrayList<>()).add(example);
  }

  public Set<Violation> getViolations() {
    return violations.keySet();
  }

  @Override
  public String toString() {
    var text = new StringBuilder();
    counters.forEach(
        (counterName, count) -> text.append("%,11d  %s\n".formatted(count, counterName)));
    for (Violation violation : Violation.values()) {
      List<String> examples = violations.getOrDefault(violation, List.of());
      text.append("%,11d  %s\n".formatted(examples.size(), violation.description));
      examples.stream()
          .limit(MAX_EXAMPLES)
          .forEach(description -> text.append(" ".repeat(15) + description + "\n"));
    }
    return text.toString();
  }
}
