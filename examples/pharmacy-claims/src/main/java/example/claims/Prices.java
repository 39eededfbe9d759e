package example.claims;

import java.util.Map;

/** A stub for a pricing system, which takes eleven seconds to price a compound drug. */
final class Prices {
  private static final Map<String, Integer> CENTS = Map.of("amoxicillin", 42, "compound", 900);

  private Prices() {}

  static boolean isCovered(String drug) {
    return drug != null && CENTS.containsKey(drug);
  }

  static int getPriceCents(String drug) throws InterruptedException {
    if (drug.equals("compound")) {
      Thread.sleep(11_000);
    }
    return CENTS.get(drug);
  }
}
