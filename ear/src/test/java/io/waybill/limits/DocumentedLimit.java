package io.waybill.limits;

import io.waybill.testbed.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A row of one of the manual's tables of limits. The tests take their sizes from it, not from the
 * code.
 */
record DocumentedLimit(String description, String limit) {
  private static final Pattern AMOUNT = Pattern.compile("(\\d[\\d,]*)(?: (KiB|MiB))?");

  static List<DocumentedLimit> readAll() throws IOException {
    var rows = new ArrayList<DocumentedLimit>();
    for (String page : List.of("limits", "security", "http")) {
      boolean inTable = false;
      for (String line :
          Files.readAllLines(Directories.findProjectRoot().resolve("docs/" + page + ".md"))) {
        if (inTable && line.startsWith("| ")) {
          String[] cells = line.split("\\|", -1);
          rows.add(new DocumentedLimit(cells[1].strip(), cells[2].strip()));
        }
        inTable = line.startsWith("| What |") || (inTable && line.startsWith("|"));
      }
    }
    return rows;
  }

  /** The first amount, in bytes if it has such a unit. */
  int getValue() {
    return getValue(0);
  }

  int getValue(int index) {
    var amount = AMOUNT.matcher(limit).results().toList().get(index);
    int number = Integer.parseInt(amount.group(1).replace(",", ""));
    return amount.group(2) == null ? number : number << (amount.group(2).equals("KiB") ? 10 : 20);
  }

  int getValueAboveLimit() {
    return getValue() + 1;
  }

  /** Returns the first amount as an error message must state it. */
  String getExpectedText() {
    return AMOUNT.matcher(limit).results().findFirst().orElseThrow().group().replace(",", "");
  }
}
