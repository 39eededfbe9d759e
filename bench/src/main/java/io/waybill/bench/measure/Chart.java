package io.waybill.bench.measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Draws the scenarios that the peers also run, as a bar chart. */
public final class Chart {
  private static final int LEFT_MARGIN = 190;
  private static final int MAX_BAR_LENGTH = 440;
  private static final int LINE_HEIGHT = 24;

  private final StringBuilder shapes = new StringBuilder();
  private int y = 4;

  private Chart() {}

  /** Writes an SVG file. */
  public static void writeSvg(ResultTable table, Path file) throws IOException {
    var chart = new Chart();
    chart.drawGroup(table, SendMode.SINGLE, "One job per commit, jobs/s");
    chart.drawGroup(table, SendMode.BATCH, "100 jobs per commit, jobs/s");
    Files.writeString(
        file,
        """
        <svg xmlns="http://www.w3.org/2000/svg" role="img" width="720" height="%d" font-family="sans-serif" font-size="14" fill="#1c2430">
        <title>Jobs per second of Waybill and its peers</title>
        <rect width="100%%" height="100%%" fill="#fff"/>
        %s</svg>
        """
            .formatted(chart.y, chart.shapes));
  }

  private void drawGroup(ResultTable table, SendMode sendMode, String title) {
    List<Measurement> measurements = table.findRates(sendMode.getScenarioName());
    double jmsRate =
        table.getMedian("jms-" + sendMode.getScenarioName(), ResultTable.WAYBILL, Measurement.RATE);
    double scale =
        MAX_BAR_LENGTH
            / Math.max(
                jmsRate,
                measurements.stream().mapToDouble(Measurement::median).max().orElseThrow());
    y += LINE_HEIGHT;
    shapes.append(
        "<text x=\"12\" y=\"%d\" font-weight=\"bold\">%s</text>\n".formatted(y - 6, title));
    measurements.forEach(result -> drawBar(result.system(), result.median(), scale));
    drawBar("Waybill from a JMS client", jmsRate, scale);
    y += LINE_HEIGHT / 2;
  }

  private void drawBar(String system, double rate, double scale) {
    int length = (int) (rate * scale);
    y += LINE_HEIGHT;
    shapes.append(
        String.format(
            Locale.ROOT,
            "<text x=\"12\" y=\"%d\">%s</text><rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"16\" fill=\"%s\"/><text x=\"%d\" y=\"%d\">%,.0f</text>\n",
            y - 6,
            system,
            LEFT_MARGIN,
            y - 19,
            length,
            system.startsWith(ResultTable.WAYBILL) ? "#2457c5" : "#9aa3af",
            LEFT_MARGIN + length + 6,
            y - 6,
            rate));
  }
}
