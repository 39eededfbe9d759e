package io.waybill.server.job.send;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Limits;
import io.waybill.Property;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.dispatch.Engine;
import io.waybill.internal.text.Durations;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.ledger.SendThrottle;
import io.waybill.server.monitoring.vitals.BrokerMonitor;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.JobValidator;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends jobs. It validates them immediately, since the broker would reject them only when the
 * caller commits.
 */
@ApplicationScoped
public class JobSender {
  @Inject QueueRegistry queueRegistry;
  @Inject BrokerClient brokerClient;
  @Inject BrokerMonitor brokerMonitor;
  @Inject FailureHandlerEncoder failureHandlerEncoder;
  @Inject SendThrottle sendThrottle;
  @Inject TimeSource clock;

  public List<JobId> sendAll(List<Job> jobs, Caller caller) {
    if (jobs.size() > Limits.JOBS_PER_SEND) {
      throw WaybillException.tooLarge(
          "%d jobs are more than the limit of %d in one send", jobs.size(), Limits.JOBS_PER_SEND);
    }
    List<String> addresses = new ArrayList<>(jobs.size());
    List<JobMetadata> metadata = new ArrayList<>(jobs.size());
    for (Job job : jobs) {
      caller.requireSend(job.queue(), job.action(), job.properties());
      addresses.add(resolveAddress(job));
      metadata.add(createMetadata(job, addresses.getLast(), caller));
    }
    sendThrottle.awaitPermits(addresses);
    var uniqueSends = new UniqueSends(brokerClient, addresses, metadata, caller);
    var transaction = new BrokerTransaction();
    List<JobId> ids = new ArrayList<>(jobs.size());
    for (int index = 0; index < jobs.size(); index++) {
      ids.add(
          uniqueSends.addSend(
              transaction, addresses.get(index), metadata.get(index), jobs.get(index).body()));
    }
    if (transaction.hasMessages()) {
      commitSend(transaction);
    }
    return ids;
  }

  public JobId publish(Job message, Caller caller) {
    caller.requireSend(message.queue(), message.action(), message.properties());
    String address = Addresses.ofTopic(queueRegistry.getTopicName(message.queue()));
    JobMetadata metadata = createMetadata(message, address, caller);
    JobValidator.checkPublication(metadata);
    sendThrottle.awaitPermits(List.of(address));
    commitSend(new BrokerTransaction().addMessage(address, metadata, message.body()));
    return metadata.id();
  }

  private void commitSend(BrokerTransaction transaction) {
    if (brokerClient.isInTransaction() && Engine.getCurrentJob() == null) {
      brokerMonitor.checkDiskSpace();
    }
    brokerClient.commitInCallerTransaction(transaction);
  }

  public String resolveAddress(Job job) {
    String queue = queueRegistry.getQueue(job.queue()).name();
    if (Addresses.findTopic(queue) != null) {
      throw WaybillException.invalid("%s is a subscription; publish to its topic", queue);
    }
    return Addresses.ofQueue(queue);
  }

  /** Assigns the job's id, due time and expiry time, and validates it. */
  public JobMetadata createMetadata(Job job, String address, Caller caller) {
    Instant now = clock.instant();
    Duration timeToLive = job.timeToLive();
    Instant dueAt = job.dueAt(now);
    if (dueAt.isAfter(now.plus(Limits.DURATION))) {
      throw WaybillException.invalid(
              "%s is more than %s away", dueAt, Durations.format(Limits.DURATION))
          .inField("runAt");
    }
    var headers =
        new Headers(
            job.priority(),
            timeToLive == null ? 0 : now.plus(timeToLive).toEpochMilli(),
            null,
            failureHandlerEncoder.addHandlers(collectHeaderValues(job), job, caller));
    String key = headers.getIdempotencyKey();
    var metadata =
        new JobMetadata(
            createJobId(key, address, caller),
            job.action(),
            caller.getSubmitterId(),
            JobMetadata.NEW,
            1,
            dueAt.isAfter(now) ? dueAt.toEpochMilli() : 0,
            headers);
    JobValidator.checkSize(job.body());
    JobValidator.checkMetadata(metadata);
    if (headers.getUniqueKey() != null
        && address.startsWith(Addresses.QUEUE_PREFIX)
        && queueRegistry.getSettings(job.queue()).collects()) {
      JobValidator.checkBatchItem(metadata);
    }
    return metadata;
  }

  private static JobId createJobId(@Nullable String key, String address, Caller caller) {
    if (key == null) {
      return JobIdGenerator.nextId();
    }
    return caller.isApplication()
        ? JobIdGenerator.ofKey(address, key)
        : JobIdGenerator.ofUserKey(caller.getSubmitterId(), address, key);
  }

  private Map<String, Object> collectHeaderValues(Job job) {
    JobMetadata parent = Engine.getCurrentJob();
    Job ownJob = parent == null ? job : job.withoutInheritedOptions(parent.headers().values());
    Map<String, Object> values = new HashMap<>(ownJob.properties());
    if (job.correlationId() != null) {
      values.put(Headers.CORRELATION_ID, job.correlationId());
    }
    if (job.orderKey() != null) {
      values.put(Headers.ORDER_KEY, job.orderKey());
    }
    if (parent != null) {
      values.put(InternalProperties.PARENT, parent.id().toString());
      removeInheritedKey(values, parent);
      if (!values.containsKey(Property.TRACE_PARENT)) {
        values.putAll(parent.headers().getTraceHeaders());
      }
    }
    values.computeIfPresent(
        Property.LATE_NOTICE_TO, (name, queue) -> queueRegistry.getQueue(queue.toString()).name());
    return values;
  }

  /**
   * A worker that copies its job's properties copies the key too, which identifies only that job.
   */
  private static void removeInheritedKey(Map<String, Object> values, JobMetadata parent) {
    String parentKey = parent.headers().getIdempotencyKey();
    Object key = values.get(Property.IDEMPOTENCY_KEY);
    if (parentKey != null && key != null && key.toString().strip().equals(parentKey.strip())) {
      values.remove(Property.IDEMPOTENCY_KEY);
    }
  }
}
