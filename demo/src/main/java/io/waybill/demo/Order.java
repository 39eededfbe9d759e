package io.waybill.demo;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** What the shop sells. */
public record Order(
    int number, String customer, String region, List<Line> lines, BigDecimal total) {
  /** One article of an order. */
  public record Line(String article, int quantity, BigDecimal price) {}

  static Order createRandom(int number) {
    List<Line> lines =
        Stream.generate(() ->
                new Line(
                    "A-" + Simulation.randomInt(1000, 1400),
                    Simulation.randomInt(1, 6),
                    BigDecimal.valueOf(Simulation.randomInt(19, 900) * 10L, 2)))
            .limit(Simulation.randomInt(1, 4))
            .toList();
    return new Order(
        number,
        "C-" + Simulation.randomInt(2000, 2300),
        List.of("north", "south", "east", "west").get(Simulation.randomInt(0, 4)),
        lines,
        lines.stream()
            .map(line -> line.price.multiply(BigDecimal.valueOf(line.quantity)))
            .reduce(BigDecimal.ZERO, BigDecimal::add));
  }

  String toInvoiceXml() {
    return "<invoice order=\"%d\"><customer>%s</customer><total currency=\"EUR\">%s</total></invoice>"
        .formatted(number, customer, total);
  }
}
