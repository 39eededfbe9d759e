package io.waybill.broker.hold;

import io.waybill.JobId;
import io.waybill.broker.hold.IndexKey.Index;
import io.waybill.broker.hold.JobJournal.ExportedMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.jspecify.annotations.Nullable;

/**
 * All waiting jobs of one queue, as one sorted index over memory and the hold file. Not
 * thread-safe.
 *
 * <p>A move between the two makes the job durable in its destination before it deletes the source,
 * and no job starts in between. So a crash can only leave a job in both, which {@link #recoverJobs}
 * resolves.
 */
public final class HoldStore {
  private static final int MIN_LOAD_BYTES = 1024;

  private final Path directory;
  private final JobJournal journal;
  private final MemoryBudget budget;
  private final MemoryTier memory;
  private @Nullable HoldFile file;

  public HoldStore(Path directory, JobJournal journal, MemoryBudget budget) throws IOException {
    this.directory = directory;
    this.journal = journal;
    this.budget = budget;
    memory = new MemoryTier(budget);
    file = HoldFile.existsIn(directory) ? new HoldFile(directory) : null;
  }

  /** Deletes the journal's jobs that the hold file also has, and returns the others in order. */
  public List<QueuedJob> recoverJobs(List<QueuedJob> journalJobs) throws Exception {
    List<QueuedJob> jobs = new ArrayList<>();
    List<MessageReference> duplicates = new ArrayList<>();
    for (QueuedJob job : journalJobs) {
      if (file != null && file.containsJob(job.sequence)) {
        duplicates.add(job.getReference());
      } else {
        jobs.add(job);
      }
    }
    if (!duplicates.isEmpty()) {
      journal.deleteMessages(duplicates);
    }
    jobs.sort(Comparator.comparingLong(job -> job.sequence));
    return jobs;
  }

  /** The job must be in memory. */
  public void addJob(QueuedJob job) {
    memory.addJob(job);
  }

  /** The job must be in memory. */
  public void removeJob(QueuedJob job) {
    memory.removeJob(job);
  }

  /** A crash may undo the change, so it must follow from the job's other state. */
  public void updateJob(QueuedJob job, Runnable change) {
    if (job.isInMemory()) {
      memory.removeKeys(job);
      change.run();
      memory.addKeys(job);
    } else {
      List<IndexKey> oldKeys = IndexKey.listKeys(job);
      change.run();
      getFile().replaceJob(job, oldKeys);
    }
  }

  /** The first entry of {@code from}'s index that does not sort before it. */
  public @Nullable IndexKey findCeiling(IndexKey from) {
    IndexKey inMemory = memory.index.ceilingKey(from);
    IndexKey onDisk = file == null ? null : file.findCeiling(from);
    IndexKey key =
        onDisk == null || (inMemory != null && inMemory.compareTo(onDisk) < 0) ? inMemory : onDisk;
    return key != null && key.index() == from.index() ? key : null;
  }

  /** The last entry of {@code to}'s index that does not sort after it. */
  public @Nullable IndexKey findFloor(IndexKey to) {
    IndexKey inMemory = memory.index.floorKey(to);
    IndexKey onDisk = file == null ? null : file.findFloor(to);
    IndexKey key =
        onDisk == null || (inMemory != null && inMemory.compareTo(onDisk) > 0) ? inMemory : onDisk;
    return key != null && key.index() == to.index() ? key : null;
  }

  public @Nullable IndexKey findFirst(Index index, String name) {
    IndexKey key = findCeiling(IndexKey.lowest(index, name));
    return key != null && key.name().equals(name) ? key : null;
  }

  /** For a job on disk, the result is a copy that the next change of that job outdates. */
  public QueuedJob getJob(IndexKey key) {
    QueuedJob job = memory.index.get(key);
    return job != null ? job : getFile().readJob(key.sequence());
  }

  public @Nullable QueuedJob findJob(JobId id) {
    QueuedJob job = memory.findJob(id);
    if (job != null || file == null) {
      return job;
    }
    IndexKey key = file.findCeiling(IndexKey.ofId(id, Long.MIN_VALUE));
    return key != null && key.equals(IndexKey.ofId(id, key.sequence())) ? getJob(key) : null;
  }

  /** The jobs of at most {@code maxCount} consecutive entries that are {@code inRange}. */
  public List<QueuedJob> listJobs(IndexKey from, Predicate<IndexKey> inRange, int maxCount) {
    List<QueuedJob> jobs = new ArrayList<>();
    for (IndexKey key = findCeiling(from);
        key != null && jobs.size() < maxCount && inRange.test(key);
        key = findCeiling(key.getSuccessor())) {
      jobs.add(getJob(key));
    }
    return jobs;
  }

  /** Jobs in no particular order; empty only if the store is. */
  public List<QueuedJob> listAnyJobs(int maxCount) {
    return memory.getJobs().isEmpty()
        ? listJobs(IndexKey.lowest(Index.ID, ""), _ -> true, maxCount)
        : memory.getJobs().stream().limit(maxCount).toList();
  }

  /** For evaluating a selector. */
  public Message readHeaders(QueuedJob job) {
    return job.isInMemory()
        ? job.getReference().getMessage()
        : MessageCodec.decodeMessage(getFile().readMessage(job.sequence));
  }

  /** Requires a job on disk. */
  public ExportedMessage readMessage(QueuedJob job) {
    return new ExportedMessage(
        job, getFile().readMessage(job.sequence), getFile().getBodyPath(job));
  }

  /** Brings the first of these distinct jobs into memory, and as many more as fit in a chunk. */
  public void loadJobs(List<QueuedJob> jobs) throws Exception {
    List<ExportedMessage> messages = new ArrayList<>();
    long byteCount = 0;
    for (Iterator<QueuedJob> iterator = jobs.iterator();
        iterator.hasNext() && byteCount <= budget.getChunkBytes(); ) {
      QueuedJob job = iterator.next();
      if (!job.isInMemory()) {
        ExportedMessage message = readMessage(job);
        messages.add(message);
        byteCount += estimateLoadBytes(message);
      }
    }
    if (messages.isEmpty()) {
      return;
    }
    Iterator<MessageReference> references = journal.importMessages(messages).iterator();
    for (ExportedMessage message : messages) {
      message.job().reference = references.next();
      memory.addJob(message.job());
    }
    HoldFile openFile = getFile();
    messages.forEach(message -> openFile.removeJob(message.job()));
    openFile.checkpoint();
    for (ExportedMessage message : messages) {
      if (MessageCodec.isLarge(message.encodedMessage())) {
        Files.delete(message.bodyPath());
      }
    }
    if (openFile.countJobs() == 0) {
      file = null;
      openFile.delete();
    }
  }

  /** An upper bound of the jobs that one call of {@link #loadJobs} loads. */
  public int getMaxLoadCount() {
    return (int) (budget.getChunkBytes() / MIN_LOAD_BYTES) + 1;
  }

  // Approximates both the heap of a small message, and the time to copy a large body.
  private static long estimateLoadBytes(ExportedMessage message) throws IOException {
    return MessageCodec.isLarge(message.encodedMessage())
        ? Files.size(message.bodyPath())
        : 2L * message.encodedMessage().length + MIN_LOAD_BYTES;
  }

  /** Moves one chunk to the hold file: the jobs that have been in memory the longest. */
  public void spillChunk() throws Exception {
    List<QueuedJob> jobs = new ArrayList<>();
    long byteCount = 0;
    for (Iterator<QueuedJob> iterator = memory.getJobs().iterator();
        iterator.hasNext() && byteCount <= budget.getChunkBytes(); ) {
      QueuedJob job = iterator.next();
      jobs.add(job);
      MessageReference reference = job.getReference();
      byteCount +=
          reference.getMessage().isLargeMessage() ? reference.getPersistentSize() : job.memoryBytes;
    }
    if (jobs.isEmpty()) {
      return;
    }
    HoldFile openFile = file == null ? new HoldFile(directory) : file;
    file = openFile;
    for (QueuedJob job : jobs) {
      openFile.addJob(job, journal.exportMessage(job.getReference(), openFile.getBodyPath(job)));
    }
    openFile.checkpoint();
    FileSync.syncDirectory(directory);
    journal.deleteMessages(jobs.stream().map(QueuedJob::getReference).toList());
    for (QueuedJob job : jobs) {
      memory.removeJob(job);
      job.reference = null;
    }
  }

  /** Bounds the heap that changes of the hold file use. Call between two operations. */
  public void checkpointIfNeeded() {
    if (file != null && file.needsCheckpoint()) {
      file.checkpoint();
    }
  }

  public long countJobs() {
    return memory.getJobs().size() + (file == null ? 0 : file.countJobs());
  }

  public long getMemoryBytes() {
    return memory.getUsedBytes();
  }

  /** Returns the messages that were in memory, which the journal still has. */
  public List<MessageReference> close() {
    if (file != null) {
      file.close();
    }
    List<QueuedJob> jobs = List.copyOf(memory.getJobs());
    jobs.forEach(memory::removeJob);
    return jobs.stream().map(QueuedJob::getReference).toList();
  }

  private HoldFile getFile() {
    return Objects.requireNonNull(file);
  }
}
