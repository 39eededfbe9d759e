package io.waybill.server.facade;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.Lease;
import io.waybill.Outcome;
import io.waybill.Page;
import io.waybill.Peeked;
import io.waybill.Received;
import io.waybill.Selector;
import io.waybill.Waybill;
import io.waybill.engine.adapter.ResultConverter;
import io.waybill.server.history.ledger.AuthorizedJobReader;
import io.waybill.server.history.store.JobRecordMapper;
import io.waybill.server.job.group.JobGroupReader;
import io.waybill.server.job.group.JobGroupSender;
import io.waybill.server.job.pull.LeaseRegistry;
import io.waybill.server.job.pull.LeaseRouter;
import io.waybill.server.job.reply.OutcomeAwaiter;
import io.waybill.server.job.reply.RequestReplyClient;
import io.waybill.server.job.send.JobSender;
import io.waybill.server.job.signal.SignalSender;
import io.waybill.server.security.caller.Caller;
import jakarta.annotation.Resource;
import jakarta.annotation.security.PermitAll;
import jakarta.ejb.LocalBean;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.inject.Typed;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The facade for callers on this server. */
@Stateless
@LocalBean
@Typed(WaybillBean.class)
@PermitAll
@TransactionAttribute(TransactionAttributeType.SUPPORTS)
public class WaybillBean implements Waybill {
  @Inject JobSender jobSender;
  @Inject JobGroupSender jobGroupSender;
  @Inject JobGroupReader jobGroupReader;
  @Inject RequestReplyClient requestReplyClient;
  @Inject OutcomeAwaiter outcomeAwaiter;
  @Inject LeaseRegistry leaseRegistry;
  @Inject LeaseRouter leaseRouter;
  @Inject QueueBrowser queueBrowser;
  @Inject AuthorizedJobReader authorizedJobReader;
  @Inject SignalSender signalSender;
  @Resource SessionContext context;

  @Override
  public JobId send(Job job) {
    return sendAll(List.of(job)).getFirst();
  }

  @Override
  public List<JobId> sendAll(List<Job> jobs) {
    return jobSender.sendAll(jobs, Caller.of(context));
  }

  @Override
  public JobId sendGroup(List<Job> jobs) {
    return jobGroupSender.sendGroup(jobs, Caller.of(context)).id();
  }

  @Override
  public JobId openGroup() {
    return jobGroupSender.openGroup(Caller.of(context));
  }

  @Override
  public void sealGroup(JobId group) {
    jobGroupSender.sealGroup(group, Caller.of(context));
  }

  @Override
  public Page<Outcome> outcomes(JobId group, @Nullable String cursor, int limit) {
    return jobGroupReader.readOutcomes(group, cursor, limit, Caller.of(context));
  }

  @Override
  public JobId publish(Job message) {
    return jobSender.publish(message, Caller.of(context));
  }

  @Override
  public Outcome request(Job job, Duration timeout) {
    return requestReplyClient.sendRequest(job, timeout, Caller.of(context)).join();
  }

  @Override
  public Future<Outcome> requestAsync(Job job, Duration timeout) {
    return requestReplyClient.sendRequest(job, timeout, Caller.of(context));
  }

  @Override
  public Outcome await(JobId id, Duration timeout) {
    return outcomeAwaiter.awaitOutcome(id, timeout, Caller.of(context));
  }

  @Override
  public Optional<JobRecord> find(JobId id) {
    Caller caller = Caller.of(context);
    return authorizedJobReader
        .findJob(id, caller)
        .map(row -> JobRecordMapper.toJobRecord(row, caller));
  }

  @Override
  public Optional<Received> receive(String queue, Duration timeout) {
    return receive(queue, Selector.ALL, timeout);
  }

  @Override
  public Optional<Received> receive(String queue, Selector selector, Duration timeout) {
    return leaseRegistry.receiveJob(queue, selector, timeout, Caller.of(context));
  }

  @Override
  public boolean heartbeat(Lease lease) {
    return leaseRouter.renewLease(lease, null, Caller.of(context));
  }

  @Override
  public boolean progress(Lease lease, int percent, String status) {
    return leaseRouter.renewLease(
        lease, JobRecord.Progress.of(percent, status), Caller.of(context));
  }

  @Override
  public void complete(Lease lease, @Nullable Object result) {
    leaseRouter.completeJob(lease, ResultConverter.toResultBody(result), Caller.of(context));
  }

  @Override
  public void fail(Lease lease, String error) {
    leaseRouter.failJob(lease, error, Caller.of(context));
  }

  @Override
  public Optional<Peeked> peek(JobId id, boolean headersOnly) {
    return queueBrowser.peekJob(id, headersOnly, Caller.of(context));
  }

  @Override
  public Page<Peeked> peek(String queue, @Nullable String cursor, int limit, boolean headersOnly) {
    return queueBrowser.peekQueue(queue, cursor, limit, headersOnly, Caller.of(context));
  }

  @Override
  public void signal(JobId id, String name, @Nullable Object body) {
    signalSender.sendSignal(id, name, Body.of(body), Caller.of(context));
  }
}
