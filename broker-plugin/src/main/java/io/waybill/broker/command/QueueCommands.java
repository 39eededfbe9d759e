package io.waybill.broker.command;

import io.waybill.QueueSettings;
import io.waybill.WaybillException;
import io.waybill.broker.queue.JobQueue;
import io.waybill.broker.send.HoldFilter;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.command.BrokerCommand;
import io.waybill.wire.command.UniqueJob;
import io.waybill.wire.command.WaitStatus;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.jspecify.annotations.Nullable;

/** Executes the commands that concern one queue and its scheduler. */
record QueueCommands(ActiveMQServer server, HoldFilter holdFilter) {
  private @Nullable JobQueue findQueue(String name) {
    return server.locateQueue(Addresses.toBrokerQueueName(name)) instanceof JobQueue queue
        ? queue
        : null;
  }

  void declareQueue(BrokerCommand.DeclareQueue declare) throws Exception {
    String name = Addresses.toBrokerQueueName(declare.queue());
    String address = Addresses.getBoundAddress(declare.queue());
    QueueSettings settings = QueueSettings.DEFAULTS.with(declare.settings());
    holdFilter.setCollecting(address, settings.collects());
    if (!Addresses.isAdopted(declare.queue())) {
      var configuration =
          QueueConfiguration.of(name)
              .setAddress(address)
              .setRoutingType(address.equals(name) ? RoutingType.ANYCAST : RoutingType.MULTICAST)
              .setFilterString(declare.selector())
              .setAutoCreateAddress(true);
      if (server.locateQueue(name) == null) {
        server.createQueue(configuration, true);
      } else {
        server.updateQueue(configuration);
      }
    }
    JobQueue queue = findQueue(declare.queue());
    if (queue == null) {
      return;
    }
    if (declare.paused() && !queue.isPaused()) {
      queue.pause(true);
    }
    queue.getController().configure(settings);
    if (!declare.paused() && queue.isPaused()) {
      queue.resume();
    }
  }

  void recallJobs(BrokerCommand.Recall recall) throws InterruptedException {
    JobQueue queue = findQueue(recall.queue());
    if (queue != null) {
      queue.getController().recallJobs(recall.jobIds());
    }
  }

  void makeJobDue(BrokerCommand.RunNow runNow) throws InterruptedException {
    JobQueue queue = findQueue(runNow.queue());
    if (queue == null || !queue.getController().makeJobDue(runNow.jobId(), runNow.operator())) {
      throw WaybillException.conflict("Job %s does not wait for a due time", runNow.jobId());
    }
  }

  void resolveUniqueKeys(BrokerCommand.ResolveUniqueKeys request) throws Exception {
    JobQueue queue = findQueue(request.queue());
    if (queue == null) {
      throw WaybillException.notFound("There is no queue \"%s\"", request.queue());
    }
    CommandResponder.sendResponse(
        server,
        request.replyTo(),
        UniqueJob.encode(queue.getController().resolveUniqueKeys(request.sends())));
  }

  void describeWait(BrokerCommand.DescribeWait request) throws Exception {
    JobQueue queue = findQueue(request.queue());
    WaitStatus status =
        queue == null
            ? WaitStatus.of(WaitStatus.Reason.NOT_QUEUED)
            : queue.getController().getWaitStatus(request.jobId());
    CommandResponder.sendResponse(server, request.replyTo(), status.encode());
  }

  void emptyQueue(BrokerCommand.EmptyQueue request) throws Exception {
    JobQueue queue = findQueue(request.queue());
    boolean jobsRemain = queue != null && queue.getController().cancelWaitingJobs();
    CommandResponder.sendResponse(
        server, request.replyTo(), new Encoder().writeBoolean(jobsRemain).toBytes());
  }

  void dropQueue(String name) throws Exception {
    holdFilter.setCollecting(Addresses.getBoundAddress(name), false);
    JobQueue queue = findQueue(name);
    if (queue != null) {
      queue.setEnabled(false);
      server.destroyQueue(queue.getName(), null, false, true);
      if (Addresses.findTopic(name) == null && server.getAddressInfo(queue.getAddress()) != null) {
        server.removeAddressInfo(queue.getAddress(), null);
      }
    }
  }
}
