package io.waybill.server.job.group;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Limits;
import io.waybill.Property;
import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.internal.policy.KeyRules;
import io.waybill.internal.text.Names;
import io.waybill.server.job.send.JobSender;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.event.LedgerEvent.GroupChanged;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.JobIdGenerator;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Creates and seals job groups. Like a send, each needs only the broker and joins a transaction.
 */
@ApplicationScoped
public class JobGroupSender {
  private static final int JOBS_PER_PARTIAL_SEND = 10_000;

  /** A new group, and the ids of its jobs in the order of the send. */
  public record SentGroup(JobId id, List<JobId> jobIds) {}

  @Inject JobSender jobSender;
  @Inject BrokerClient brokerClient;

  /** The group is sealed last, so one whose send fails partway never finishes. */
  public SentGroup sendGroup(List<Job> jobs, Caller caller) {
    if (jobs.size() > Limits.JOBS_PER_GROUP) {
      throw WaybillException.tooLarge(
          "%d jobs are more than the limit of %d in one group", jobs.size(), Limits.JOBS_PER_GROUP);
    }
    caller.requireRightOnAny(Right.SEND);
    var seal = createEvent(createGroupId(jobs, caller), caller, true);
    List<JobId> jobIds =
        jobs.size() > Limits.JOBS_PER_SEND && !brokerClient.isInTransaction()
            ? sendInParts(seal.id(), jobs, caller)
            : sendMembers(seal.id(), jobs, caller);
    commitEvent(seal);
    return new SentGroup(seal.id(), jobIds);
  }

  /**
   * A repeated send of jobs with idempotency keys creates no job. It returns the first send's
   * group, since a new one would be empty, and finish at once.
   */
  private static JobId createGroupId(List<Job> jobs, Caller caller) {
    UUID digest = JobIdGenerator.hash("job group\n" + caller.getSubmitterId());
    for (Job job : jobs) {
      String key = KeyRules.getValue(job.properties(), Property.IDEMPOTENCY_KEY);
      if (key == null) {
        return JobIdGenerator.nextId();
      }
      digest = JobIdGenerator.hash(digest + Names.toKey(job.queue()) + "\n" + key);
    }
    return jobs.isEmpty() ? JobIdGenerator.nextId() : new JobId(digest);
  }

  private List<JobId> sendInParts(JobId groupId, List<Job> jobs, Caller caller) {
    // An invalid job must reject the whole call before its first commit.
    for (Job job : jobs) {
      caller.requireSend(job.queue(), job.action(), job.properties());
      jobSender.createMetadata(job.withGroup(groupId), jobSender.resolveAddress(job), caller);
    }
    List<JobId> jobIds = new ArrayList<>(jobs.size());
    try {
      while (jobIds.size() < jobs.size()) {
        int end = Math.min(jobs.size(), jobIds.size() + JOBS_PER_PARTIAL_SEND);
        jobIds.addAll(sendMembers(groupId, jobs.subList(jobIds.size(), end), caller));
      }
    } catch (WaybillException e) {
      throw new WaybillException(
          e.reason(),
          "The send failed after %d of %d jobs, and job group %s is not sealed: %s"
              .formatted(jobIds.size(), jobs.size(), groupId, e.getMessage()),
          e);
    }
    return jobIds;
  }

  private List<JobId> sendMembers(JobId groupId, List<Job> jobs, Caller caller) {
    return jobSender.sendAll(jobs.stream().map(job -> job.withGroup(groupId)).toList(), caller);
  }

  public JobId openGroup(Caller caller) {
    JobId id = JobIdGenerator.nextId();
    commitEvent(createEvent(id, caller.requireRightOnAny(Right.SEND), false));
    return id;
  }

  public void sealGroup(JobId id, Caller caller) {
    commitEvent(createEvent(id, caller.requireRightOnAny(Right.SEND), true));
  }

  private static GroupChanged createEvent(JobId id, Caller caller, boolean sealed) {
    return new GroupChanged(HybridClock.nextTimestamp(), id, caller.getSubmitterId(), sealed);
  }

  private void commitEvent(GroupChanged event) {
    brokerClient.commitInCallerTransaction(new BrokerTransaction().addEvent(event));
  }
}
