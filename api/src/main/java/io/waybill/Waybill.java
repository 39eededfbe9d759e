package io.waybill;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * The facade: {@code @Inject} it, or look up its remote view. Every method reports an error as a
 * {@link WaybillException}.
 */
public interface Waybill {
  /** The adapter that a {@link Worker} names in {@code @ResourceAdapter}. */
  String ENGINE = "waybill.ear#waybill-engine.rar";

  /** Stores the job durably, or, inside a transaction, when that commits. */
  JobId send(Job job);

  /** Like {@link #send}, for all the jobs atomically, in one commit. */
  List<JobId> sendAll(List<Job> jobs);

  /**
   * Sends the jobs as a sealed job group, and returns its id, which {@link Job#after} accepts. More
   * than {@link Limits#JOBS_PER_SEND} jobs take several commits, and cannot join a transaction.
   */
  JobId sendGroup(List<Job> jobs);

  /**
   * Creates an empty job group, to which any number of sends add jobs by {@link Job#withGroup}. It
   * does not finish before {@link #sealGroup}.
   */
  JobId openGroup();

  /** Lets the group finish once all its members have, including those that running members add. */
  void sealGroup(JobId group);

  /**
   * The outcomes of a group's members, oldest first; {@code TimedOut} for an unfinished one. Pass
   * null, then each page's cursor. A page of large results is shorter than {@code limit}.
   */
  Page<Outcome> outcomes(JobId group, @Nullable String cursor, int limit);

  /**
   * Like {@link #send}, to the topic that the job names. Each subscription gets a job of its own,
   * whose {@link JobRecord#publication()} is the returned id.
   */
  JobId publish(Job message);

  /**
   * Sends the job and waits for its outcome. The timeout is also its time to live. Rejected inside
   * a transaction, since no worker could receive the job before the commit.
   */
  Outcome request(Job job, Duration timeout);

  /** Like {@link #request}, without blocking the calling thread. */
  Future<Outcome> requestAsync(Job job, Duration timeout);

  /** Waits for the outcome of a job of any age, if the caller may view its result. */
  Outcome await(JobId id, Duration timeout);

  /** The job's record, even if it was just sent; empty if the caller may not view it. */
  Optional<JobRecord> find(JobId id);

  /**
   * Takes the queue's next job under a lease, waiting up to the timeout for one. Inside a
   * transaction, a rollback ends the lease.
   */
  Optional<Received> receive(String queue, Duration timeout);

  /** Receives the next job that matches {@code selector}. */
  Optional<Received> receive(String queue, Selector selector, Duration timeout);

  /** Renews a lease. Returns false if an operator has asked to cancel the job. */
  boolean heartbeat(Lease lease);

  /**
   * Records progress and renews the lease, like {@link #heartbeat}. Inside a transaction, the
   * progress is recorded when that commits.
   */
  boolean progress(Lease lease, int percent, String status);

  /** Completes a received job with a result; inside a transaction, when that commits. */
  void complete(Lease lease, @Nullable Object result);

  /**
   * Ends a received job's attempt with an error; inside a transaction, when that commits. The
   * queue's retry policy decides what follows.
   */
  void fail(Lease lease, String error);

  /** Reads a job without consuming it. */
  Optional<Peeked> peek(JobId id, boolean headersOnly);

  /**
   * Reads a queue's waiting jobs, oldest first, without consuming them. Pass null, then each page's
   * cursor.
   */
  Page<Peeked> peek(String queue, @Nullable String cursor, int limit, boolean headersOnly);

  /**
   * Sends a signal to an unfinished job, for {@link Attempt#awaitSignal}; inside a transaction,
   * when that commits. The job keeps the first signal of each name, even if it does not wait yet.
   */
  void signal(JobId id, String name, @Nullable Object body);
}
