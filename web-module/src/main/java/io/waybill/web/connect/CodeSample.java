package io.waybill.web.connect;

import io.waybill.QueueRecord;
import io.waybill.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A code sample, loaded from a resource in this package, with its {@code {{placeholders}}}
 * substituted.
 */
public record CodeSample(String title, String file, String note, String code) {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

  static List<CodeSample> loadSamples(QueueRecord queue, Map<String, String> values)
      throws IOException {
    return List.of(
        loadSample("curl", "send.sh", "Sends a job from a shell.", values),
        loadSample("Python", "send.py", "Needs only the standard library.", values),
        loadSample("PHP", "send.php", "Needs no extension.", values),
        loadSample("JMS", "Send.java", "Needs org.apache.activemq:artemis-jakarta-client.", values),
        loadSample(
            "Facade", "Greetings.java", "A bean in your own WAR, deployed beside Waybill.", values),
        queue.settings().flag(Setting.PULL)
            ? loadSample(
                "Take a job", "take.py", "Takes one job under a lease, and completes it.", values)
            : loadSample(
                "Worker",
                "Greeter.java",
                "A bean in your own WAR that does this queue's greet jobs.",
                values));
  }

  private static CodeSample loadSample(
      String title, String file, String note, Map<String, String> values) throws IOException {
    try (InputStream in =
        Objects.requireNonNull(CodeSample.class.getResourceAsStream(file + ".txt"))) {
      Matcher placeholders =
          PLACEHOLDER.matcher(new String(in.readAllBytes(), StandardCharsets.UTF_8));
      return new CodeSample(
          title,
          file,
          note,
          placeholders.replaceAll(placeholder ->
              Matcher.quoteReplacement(Objects.requireNonNull(values.get(placeholder.group(1))))));
    }
  }
}
