package io.waybill.server.job.hold;

import io.waybill.JobId;
import io.waybill.internal.policy.DependencyPolicy.Status;
import io.waybill.server.history.store.StoredJobGroup;
import io.waybill.server.security.caller.Caller;

/** A job or job group that a job waits for. */
public sealed interface Dependency {
  JobId id();

  String submitter();

  Status status();

  boolean isVisibleTo(Caller caller);

  /** A single job, or a batch. */
  record OnJob(JobId id, String queue, String submitter, Status status) implements Dependency {
    @Override
    public boolean isVisibleTo(Caller caller) {
      return caller.canSeeJobs(queue, submitter);
    }
  }

  /** A job group. */
  record OnGroup(StoredJobGroup group, Status status) implements Dependency {
    @Override
    public JobId id() {
      return group.id();
    }

    @Override
    public String submitter() {
      return group.submitter();
    }

    @Override
    public boolean isVisibleTo(Caller caller) {
      return group.isVisibleTo(caller);
    }
  }
}
