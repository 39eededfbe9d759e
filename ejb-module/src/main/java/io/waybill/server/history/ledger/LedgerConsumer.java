package io.waybill.server.history.ledger;

import io.waybill.Body;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.engine.client.ConsumerLoop;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.history.store.JobRepository;
import io.waybill.server.history.store.ParkedEventRepository;
import io.waybill.server.runtime.node.PeriodicTask;
import io.waybill.server.runtime.node.TaskSchedule;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.message.PeerSubject;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.jspecify.annotations.Nullable;

/**
 * Consumes the ledger queue, and connects the barrier and the completion notifier to the broker.
 * Every node runs a consumer; the one that the broker delivers to is the ledger writer.
 */
@ApplicationScoped
public class LedgerConsumer implements FlushMarkerChannel, PeriodicTask {
  private static final long WRITER_PROBE_INTERVAL_NANOS = 5_000_000_000L;

  @Inject BrokerClient brokerClient;
  @Inject JobRepository jobRepository;
  @Inject HistoryWriter writer;
  @Inject ParkedEventRepository parkedEventRepository;
  @Inject PostWriteTask postWriteTask;
  @Inject LedgerBarrier ledgerBarrier;
  @Inject CompletionNotifier completionNotifier;
  @Inject SendThrottle sendThrottle;
  @Inject TimeSource clock;

  private volatile @Nullable ConsumerLoop consumerLoop;
  private long lastProbeAt;

  public ConsumerLoop start() {
    lastProbeAt = clock.nanoTime();
    brokerClient
        .getMessenger()
        .addSubscriber(
            PeerSubject.LEDGER_FLUSHED,
            peerMessage -> ledgerBarrier.completeFlush(peerMessage.readString()));
    sendThrottle.subscribeToWriter();
    ConsumerLoop startedLoop =
        new ConsumerLoop(brokerClient, Addresses.LEDGER, this::createHandler);
    consumerLoop = startedLoop;
    return startedLoop;
  }

  private ConsumerLoop.Handler createHandler() {
    try {
      parkedEventRepository.countParkedEvents();
    } catch (WaybillException outage) {
      return new OutageHandler(outage, clock);
    }
    return new LedgerHandler(
        new BatchWriter(
            writer, parkedEventRepository, completionNotifier, new WriteRate(clock), clock),
        ledgerBarrier,
        sendThrottle,
        postWriteTask,
        clock,
        !brokerClient.isShared());
  }

  @Override
  public boolean hasConsumerError() {
    ConsumerLoop currentLoop = consumerLoop;
    return currentLoop != null && currentLoop.getError() != null;
  }

  @Override
  public void sendMarker(String token) {
    brokerClient.commit(ConsumerLoop.createFlushMarker(Addresses.RETURNS, token));
  }

  @Override
  public void sendDirectMarker(String token) {
    brokerClient.commit(ConsumerLoop.createFlushMarker(Addresses.LEDGER, token));
  }

  @Override
  public void broadcastMarkerWritten(String token) {
    brokerClient
        .getMessenger()
        .broadcastMessage(PeerSubject.LEDGER_FLUSHED, new Encoder().writeString(token));
  }

  @Override
  public TaskSchedule getTaskSchedule() {
    return TaskSchedule.onEveryNode("poll-completions", TaskSchedule.SHORT_PERIOD);
  }

  /** Polls for completions, since another node may be the ledger writer. */
  @Override
  public void runTask() {
    if (!brokerClient.isShared()) {
      return;
    }
    completionNotifier.pollCompletions(jobRepository::find);
    if (clock.nanoTime() - lastProbeAt > WRITER_PROBE_INTERVAL_NANOS && !hasConsumerError()) {
      // In an idle cluster, only this probe message tells a node that it has become the writer.
      lastProbeAt = clock.nanoTime();
      brokerClient.commit(
          new BrokerTransaction()
              .addMessage(Addresses.LEDGER, Body.NONE, message -> message.setDurable(false)));
    }
  }
}
