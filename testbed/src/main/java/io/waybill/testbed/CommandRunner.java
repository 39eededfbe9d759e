package io.waybill.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Runs short-lived external commands. */
public final class CommandRunner {
  private CommandRunner() {}

  /**
   * Returns the output of a command that succeeds, and throws with the output of one that fails.
   */
  public static String runCommand(List<String> command) {
    try {
      Process process =
          new ProcessBuilder(command).directory(new File("/")).redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(command + " failed: " + output);
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
