package io.waybill.broker.queue;

import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.broker.hold.FileSync;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.activemq.artemis.utils.FileUtil;

/**
 * The directory with a queue's hold file and settings. The broker keeps the settings because a
 * client may consume before any node has declared the queue.
 */
record QueueDirectory(Path path) {
  private static final String SETTINGS_FILE = "settings";
  private static final Set<Setting> SCHEDULER_SETTINGS =
      Set.of(
          Setting.PULL,
          Setting.CONCURRENCY,
          Setting.CONCURRENCY_PER_KEY,
          Setting.RATE_LIMIT,
          Setting.RATE_LIMIT_PER_KEY,
          Setting.RATE_PERIOD,
          Setting.ORDER_BY_KEY,
          Setting.NEVER_REPEAT,
          Setting.MAX_ATTEMPTS,
          Setting.RETRY_DELAY,
          Setting.MAX_RETRY_DELAY);

  /** The settings that the broker applies, one {@code key=value} in each line. */
  static String formatSettings(QueueSettings settings) {
    return SCHEDULER_SETTINGS.stream()
        .sorted()
        .map(setting -> setting.key() + "=" + settings.text(setting) + "\n")
        .collect(Collectors.joining());
  }

  QueueSettings readSettings() throws IOException {
    Map<String, String> values = new HashMap<>();
    if (Files.exists(path.resolve(SETTINGS_FILE))) {
      for (String line : Files.readAllLines(path.resolve(SETTINGS_FILE))) {
        int separatorIndex = line.indexOf('=');
        values.put(line.substring(0, separatorIndex), line.substring(separatorIndex + 1));
      }
    }
    return QueueSettings.DEFAULTS.with(values);
  }

  void writeSettings(QueueSettings settings) throws IOException {
    Path temporaryFile = Files.createDirectories(path).resolve(SETTINGS_FILE + ".tmp");
    Files.writeString(
        temporaryFile,
        formatSettings(settings),
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.WRITE,
        StandardOpenOption.SYNC);
    Files.move(temporaryFile, path.resolve(SETTINGS_FILE), StandardCopyOption.ATOMIC_MOVE);
    FileSync.syncDirectory(path);
  }

  void delete() {
    FileUtil.deleteDirectory(path.toFile());
  }
}
