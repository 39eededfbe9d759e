package io.waybill.backlog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.waybill.testbed.Server;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a running broker's data directory, to verify that a test's jobs are on disk. */
record BrokerFiles(Server server) {
  /** Bodies that start with this text identify their queue's hold file. */
  static String getMarker(String queue) {
    return "<" + queue + ">";
  }

  Optional<Path> findHoldFile(String queue) {
    return listFiles("holds.mv").stream()
        .filter(file -> readText(file).contains(getMarker(queue)))
        .findFirst();
  }

  /** Artemis creates an address's paging directory when the address first pages. */
  boolean hasPaged(String address) {
    return listFiles("address.txt").stream()
        .anyMatch(file -> readText(file).strip().equals(address));
  }

  /** The bodies of large messages beside the queue's hold file. */
  List<Path> listHeldBodies(String queue) {
    Path directory = findHoldFile(queue).orElseThrow().getParent();
    return listFiles(".body").stream().filter(file -> file.startsWith(directory)).toList();
  }

  /** The bodies of the large messages that Artemis has. */
  List<Path> listLargeMessages() {
    return listFiles(".msg");
  }

  /** Newest first. */
  private List<Path> listFiles(String suffix) {
    return walkDirectory(server.getDataDirectory().toFile())
        .filter(file -> file.getName().endsWith(suffix))
        .map(file -> new DatedFile(file.toPath(), file.lastModified()))
        .sorted(Comparator.comparingLong(DatedFile::modifiedAt).reversed())
        .map(DatedFile::path)
        .toList();
  }

  private record DatedFile(Path path, long modifiedAt) {}

  // Files.walk throws if the broker deletes a file meanwhile.
  private static Stream<File> walkDirectory(File file) {
    File[] children = file.listFiles();
    return children == null
        ? Stream.of(file)
        : Arrays.stream(children).flatMap(BrokerFiles::walkDirectory);
  }

  private static String readText(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (NoSuchFileException _) {
      return "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
