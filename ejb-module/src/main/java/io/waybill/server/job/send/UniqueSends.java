package io.waybill.server.job.send;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.command.BrokerCommand.UniqueSend;
import io.waybill.wire.command.UniqueJob;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Asks the schedulers for the job ids of one call's sends that have a unique key. */
final class UniqueSends {
  private final BrokerClient brokerClient;
  private final Map<JobId, String> keysByNewId = new HashMap<>();
  private final Map<JobId, UniqueJob> jobsByNewId = new HashMap<>();

  /** {@code addresses} and {@code jobs} correspond by index. */
  UniqueSends(
      BrokerClient brokerClient, List<String> addresses, List<JobMetadata> jobs, Caller caller) {
    this.brokerClient = brokerClient;
    Map<String, List<UniqueSend>> sendsByAddress = new HashMap<>();
    for (int index = 0; index < jobs.size(); index++) {
      JobMetadata job = jobs.get(index);
      String key = job.headers().getUniqueKey();
      if (key != null) {
        String scopedKey =
            JobIdGenerator.scopeUniqueKey(caller.isApplication() ? null : job.submitter(), key);
        keysByNewId.put(job.id(), scopedKey);
        sendsByAddress
            .computeIfAbsent(addresses.get(index), _ -> new ArrayList<>())
            .add(new UniqueSend(scopedKey, job.id()));
      }
    }
    sendsByAddress.forEach(this::resolveKeys);
  }

  private void resolveKeys(String address, List<UniqueSend> sends) {
    String queue = Addresses.getJobDestinationName(address);
    Iterator<UniqueJob> resolved =
        UniqueJob.decode(
                brokerClient.sendRequest(
                    replyTo -> new BrokerCommand.ResolveUniqueKeys(queue, sends, replyTo)))
            .iterator();
    sends.forEach(send -> jobsByNewId.put(send.newId(), resolved.next()));
  }

  /** Adds one of the call's sends to the transaction, if it is needed, and returns its job's id. */
  JobId addSend(BrokerTransaction transaction, String address, JobMetadata job, Body body) {
    UniqueJob uniqueJob = jobsByNewId.isEmpty() ? null : jobsByNewId.get(job.id());
    if (uniqueJob == null) {
      transaction.addMessage(address, job, body);
      return job.id();
    }
    // The queued job may start before the caller commits, and so miss the caller's changes.
    if (!uniqueJob.queued()
        || job.headers().getDebounceMillis() > 0
        || brokerClient.isInTransaction()) {
      transaction.addMessage(
          address,
          body,
          message -> {
            job.writeTo(message);
            message.putStringProperty(InternalProperties.UNIQUE_KEY, keysByNewId.get(job.id()));
            if (!uniqueJob.id().equals(job.id())) {
              message.putStringProperty(InternalProperties.ID, uniqueJob.id().toString());
              message.putBooleanProperty(InternalProperties.SHARED_ID, true);
            }
          });
    }
    return uniqueJob.id();
  }
}
