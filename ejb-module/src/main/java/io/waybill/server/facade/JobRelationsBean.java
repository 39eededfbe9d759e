package io.waybill.server.facade;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.server.job.group.JobGroupSender;
import io.waybill.server.job.group.JobRelations;
import io.waybill.server.job.group.JobRelationsReader;
import io.waybill.server.security.caller.Caller;
import jakarta.annotation.Resource;
import jakarta.annotation.security.PermitAll;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.util.List;

/** What the pages and REST need of groups, dependencies and handlers beyond the public facade. */
@Stateless
@PermitAll
@TransactionAttribute(TransactionAttributeType.SUPPORTS)
public class JobRelationsBean {
  @Inject JobRelationsReader jobRelationsReader;
  @Inject JobGroupSender jobGroupSender;
  @Resource SessionContext context;

  public JobRelations getRelations(JobId id) {
    return jobRelationsReader.readRelations(id, Caller.of(context));
  }

  /** Like {@link io.waybill.Waybill#sendGroup}, with the ids of the jobs. */
  public JobGroupSender.SentGroup sendGroup(List<Job> jobs) {
    return jobGroupSender.sendGroup(jobs, Caller.of(context));
  }
}
