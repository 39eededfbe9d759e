package io.waybill.broker.hold;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.ByteArrayDataType;
import org.h2.mvstore.type.DataType;
import org.h2.mvstore.type.LongDataType;
import org.jspecify.annotations.Nullable;

/**
 * The jobs of one queue that exceed the memory budget, in B-trees. A crash loses exactly the
 * changes since the last {@link #checkpoint}.
 */
final class HoldFile implements AutoCloseable {
  private static final String FILE_NAME = "holds.mv";
  private static final String BODY_SUFFIX = ".body";
  private static final byte[] NO_VALUE = new byte[0];
  private static final int CACHE_MEGABYTES = 1;
  private static final int MAX_UNSAVED_BYTES = 2 << 20;
  private static final int MIN_FILL_PERCENT = 30;
  private static final int MAX_COMPACTION_BYTES = 1 << 20;
  private static final int CHECKPOINTS_PER_COMPACTION = 8;

  private final Path directory;
  private final MVStore store;
  private final MVMap<IndexKey, byte[]> index;
  private final MVMap<Long, byte[]> jobs;
  private final MVMap<Long, byte[]> messages;

  HoldFile(Path directory) throws IOException {
    this.directory = Files.createDirectories(directory);
    FileSync.syncDirectory(directory.resolve(".."));
    // An automatic commit could store half of a change.
    store =
        new MVStore.Builder()
            .fileName(directory.resolve(FILE_NAME).toString())
            .autoCommitDisabled()
            .autoCommitBufferSize(0)
            .cacheSize(CACHE_MEGABYTES)
            .cacheConcurrency(1)
            .open();
    // Every commit is synced, so the space of older versions can be reused at once.
    store.setRetentionTime(0);
    index = openMap("index", new IndexKeyType());
    jobs = openMap("jobs", LongDataType.INSTANCE);
    messages = openMap("messages", LongDataType.INSTANCE);
  }

  static boolean existsIn(Path directory) {
    return Files.exists(directory.resolve(FILE_NAME));
  }

  private <K> MVMap<K, byte[]> openMap(String name, DataType<K> keyType) {
    return store.openMap(
        name,
        new MVMap.Builder<K, byte[]>().keyType(keyType).valueType(ByteArrayDataType.INSTANCE));
  }

  /** Where the body of a large message is stored. */
  Path getBodyPath(QueuedJob job) {
    return directory.resolve(job.sequence + BODY_SUFFIX);
  }

  void addJob(QueuedJob job, byte[] message) {
    messages.put(job.sequence, message);
    index.put(IndexKey.ofId(job.id, job.sequence), NO_VALUE);
    replaceJob(job, List.of());
  }

  /** Stores the job's new state, in place of the one that had {@code oldKeys}. */
  void replaceJob(QueuedJob job, List<IndexKey> oldKeys) {
    List<IndexKey> newKeys = IndexKey.listKeys(job);
    for (IndexKey key : oldKeys) {
      if (!newKeys.contains(key)) {
        index.remove(key);
      }
    }
    for (IndexKey key : newKeys) {
      if (!oldKeys.contains(key)) {
        index.put(key, NO_VALUE);
      }
    }
    jobs.put(job.sequence, job.encode());
  }

  void removeJob(QueuedJob job) {
    IndexKey.listKeys(job).forEach(index::remove);
    index.remove(IndexKey.ofId(job.id, job.sequence));
    jobs.remove(job.sequence);
    messages.remove(job.sequence);
  }

  boolean containsJob(long sequence) {
    return jobs.containsKey(sequence);
  }

  QueuedJob readJob(long sequence) {
    return new QueuedJob(sequence, Objects.requireNonNull(jobs.get(sequence)));
  }

  byte[] readMessage(long sequence) {
    return Objects.requireNonNull(messages.get(sequence));
  }

  @Nullable IndexKey findCeiling(IndexKey key) {
    return index.ceilingKey(key);
  }

  @Nullable IndexKey findFloor(IndexKey key) {
    return index.floorKey(key);
  }

  long countJobs() {
    return jobs.sizeAsLong();
  }

  boolean needsCheckpoint() {
    return store.getUnsavedMemory() > MAX_UNSAVED_BYTES;
  }

  /** Returns once the changes are durable. */
  void checkpoint() {
    if (store.getCurrentVersion() % CHECKPOINTS_PER_COMPACTION == 0) {
      store.compact(MIN_FILL_PERCENT, MAX_COMPACTION_BYTES);
    }
    store.commit();
    store.sync();
  }

  /** Discards the changes since the last checkpoint. */
  @Override
  public void close() {
    store.closeImmediately();
  }

  /** Also deletes the bodies that a crash left without a job. */
  void delete() throws IOException {
    close();
    try (DirectoryStream<Path> bodies = Files.newDirectoryStream(directory, "*" + BODY_SUFFIX)) {
      for (Path body : bodies) {
        Files.delete(body);
      }
    }
    Files.delete(directory.resolve(FILE_NAME));
  }
}
