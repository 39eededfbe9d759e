package io.waybill.broker.command;

import io.waybill.broker.artemis.AddressConfigurer;
import io.waybill.broker.disk.DiskSpaceMonitor;
import io.waybill.broker.queue.JobQueue;
import io.waybill.broker.send.ClientSendMonitor;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.command.BrokerMetrics;
import io.waybill.wire.command.BrokerMetrics.QueueLoad;
import io.waybill.wire.command.SchedulerStatus;
import java.util.List;
import org.apache.activemq.artemis.core.postoffice.QueueBinding;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;

/** Reports the {@link BrokerMetrics} to the application. */
public record BrokerMetricsReporter(
    ActiveMQServer server,
    AddressConfigurer addressConfigurer,
    DiskSpaceMonitor diskMonitor,
    ClientSendMonitor sendMonitor) {
  void sendReport(String address) throws Exception {
    CommandResponder.sendResponse(server, address, collectMetrics().encode());
  }

  private BrokerMetrics collectMetrics() {
    List<QueueLoad> queues =
        server
            .getPostOffice()
            .getAllBindings()
            .filter(QueueBinding.class::isInstance)
            .map(binding -> ((QueueBinding) binding).getQueue())
            .<QueueLoad>mapMulti((queue, loads) -> {
              if (queue instanceof JobQueue jobQueue) {
                SchedulerStatus status = jobQueue.getController().sampleStatus();
                if (queue.getMessageCount() > 0 || status.error() != null) {
                  loads.accept(toQueueLoad(jobQueue.getJobQueueName(), queue, status));
                }
              }
            })
            .toList();
    return new BrokerMetrics(
        diskMonitor.getDiskStatus(),
        server.getPagingManager().getGlobalSize(),
        toQueueLoad(
            Addresses.LEDGER,
            addressConfigurer.getOrCreateQueue(Addresses.LEDGER),
            SchedulerStatus.IDLE),
        queues,
        sendMonitor.getDiagnostics(),
        toQueueLoad(
            Addresses.LEDGER_BACKLOG,
            addressConfigurer.getOrCreateQueue(Addresses.LEDGER_BACKLOG),
            SchedulerStatus.IDLE));
  }

  private static QueueLoad toQueueLoad(String name, Queue queue, SchedulerStatus status) {
    return new QueueLoad(
        name,
        queue.getMessageCount(),
        queue.getDeliveringCount(),
        queue.getMessagesAcknowledged(),
        status);
  }
}
