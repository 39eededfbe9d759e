package io.waybill.campaign.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * A trial log file. Each line is one unbuffered append, so it survives kill -9, and the lines of
 * several processes are in write order.
 */
public final class AppendLog implements AutoCloseable {
  private final FileOutputStream file;

  public AppendLog(Path path) {
    try {
      file = new FileOutputStream(path.toFile(), true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void appendLine(Object... fields) {
    try {
      file.write(
          Arrays.stream(fields)
              .map(Object::toString)
              .collect(joining(" ", "", "\n"))
              .getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
