package io.waybill.campaign.load;

import static io.waybill.campaign.environment.TrialQueue.BOOKING;
import static io.waybill.campaign.environment.TrialQueue.DELAYED;
import static io.waybill.campaign.environment.TrialQueue.FAIR;
import static io.waybill.campaign.environment.TrialQueue.KEYED;
import static io.waybill.campaign.environment.TrialQueue.MEMBERS;
import static io.waybill.campaign.environment.TrialQueue.NO_WORKER;
import static io.waybill.campaign.environment.TrialQueue.ONCE;
import static io.waybill.campaign.environment.TrialQueue.ORDERED;
import static io.waybill.campaign.environment.TrialQueue.PULL_ONCE;
import static io.waybill.campaign.environment.TrialQueue.PULL_ORDERED;
import static io.waybill.campaign.environment.TrialQueue.QUICK;
import static io.waybill.campaign.environment.TrialQueue.RETRYING;
import static io.waybill.campaign.environment.TrialQueue.SLOW;
import static io.waybill.campaign.environment.TrialQueue.TOPIC;
import static io.waybill.campaign.environment.TrialQueue.WORKFLOW;
import static jakarta.jms.JMSContext.AUTO_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.awaitility.Awaitility.await;

import io.waybill.campaign.app.AppendLog;
import io.waybill.campaign.check.Checker;
import io.waybill.campaign.check.SendResult;
import io.waybill.campaign.check.TrialLogs;
import io.waybill.campaign.environment.TestEnvironment;
import io.waybill.testbed.LoadPacer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/** Senders that number their jobs from one counter, each at its own rate on its own thread. */
public final class LoadGenerator implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofMinutes(5);
  private static final int PAUSE_AFTER_FAILURE_MILLIS = 200;

  /** One sender, which makes {@code callsPerSecond} calls with {@code jobCount} jobs each. */
  private record Sender(
      String name,
      ProtocolClient client,
      String destination,
      int jobCount,
      double callsPerSecond) {}

  private final ExecutorService executor = Executors.newCachedThreadPool();
  private final List<Future<?>> futures = new ArrayList<>();
  private final Set<Sender> unconfirmedSenders = ConcurrentHashMap.newKeySet();
  private final AtomicInteger nextJobNumber = new AtomicInteger();
  private final AtomicInteger acceptedCount = new AtomicInteger();
  private final List<Sender> senders;
  private final AppendLog sentLog;
  private volatile boolean stopping;

  private LoadGenerator(TestEnvironment environment, List<Sender> senders) {
    this.senders = senders;
    sentLog = new AppendLog(TrialLogs.SENT.resolveIn(environment.logDirectory));
    senders.forEach(sender -> futures.add(executor.submit(() -> runSender(sender))));
  }

  /**
   * Uses every interface and every kind of queue, with about {@code perSecond} jobs per second on
   * the quick queue.
   */
  public static LoadGenerator startMixed(TestEnvironment environment, int perSecond) {
    var httpClients = new HttpClients(environment);
    ProtocolClient facade = httpClients::sendThroughFacade;
    int port = environment.getBroker().getBrokerPort();
    return new LoadGenerator(
        environment,
        List.of(
            new Sender("facade-batch", facade, QUICK.queue, 200, perSecond * 0.8 / 200),
            new Sender(
                "jms-transaction",
                new JmsClient(port, SESSION_TRANSACTED),
                QUICK.queue,
                20,
                perSecond * 0.1 / 20),
            new Sender("facade", facade, SLOW.queue, 5, 4),
            new Sender(
                Checker.TRANSACTIONAL_SENDER, httpClients::sendInTransaction, BOOKING.queue, 2, 5),
            new Sender("jms", new JmsClient(port, AUTO_ACKNOWLEDGE), BOOKING.queue, 1, 10),
            new Sender("jms-topic", new JmsClient(port, AUTO_ACKNOWLEDGE), TOPIC, 1, 20),
            new Sender("stomp", new StompClient(port), QUICK.queue, 1, 20),
            new Sender("stomp-once", new StompClient(port), ONCE.queue, 1, 10),
            new Sender("http", httpClients.createRestClient(), QUICK.queue, 1, 5),
            new Sender("http-order-key", httpClients.createOrderKeyClient(), ORDERED.queue, 1, 10),
            new Sender(
                "http-idempotency-key",
                httpClients.createIdempotencyKeyClient(),
                BOOKING.queue,
                1,
                3),
            new Sender("delayed", facade, DELAYED.queue, 50, 2),
            new Sender("retrying", facade, RETRYING.queue, 20, 2),
            new Sender("order-keys", facade, KEYED.queue, 25, 2),
            new Sender("fairness-keys", facade, FAIR.queue, 8, 2),
            new Sender("no-worker", facade, NO_WORKER.queue, 50, 2),
            new Sender("pull-ordered", facade, PULL_ORDERED.queue, 6, 2),
            new Sender("pull-once", facade, PULL_ONCE.queue, 6, 2),
            new Sender("workflows", facade, WORKFLOW.queue, 2, 2),
            new Sender("job-groups", facade, MEMBERS.queue, 5, 2)));
  }

  /** Sends large batches to the quick queue, as fast as they are accepted. */
  public static LoadGenerator startUnthrottled(TestEnvironment environment) {
    return new LoadGenerator(
        environment,
        List.of(
            new Sender(
                "facade-batch",
                new HttpClients(environment)::sendThroughFacade,
                QUICK.queue,
                1000,
                1000)));
  }

  private boolean runSender(Sender sender) throws InterruptedException {
    var pacer = new LoadPacer(sender.callsPerSecond, Duration.ZERO);
    try {
      while (!stopping) {
        pacer.awaitNextCall();
        int first = nextJobNumber.getAndAdd(sender.jobCount);
        SendResult result = sender.client.send(sender.destination, first, sender.jobCount);
        sentLog.appendLine(sender.destination, first, sender.jobCount, result, sender.name);
        if (result == SendResult.ACCEPTED) {
          acceptedCount.addAndGet(sender.jobCount);
          unconfirmedSenders.remove(sender);
        } else if (result != SendResult.ROLLED_BACK) {
          Thread.sleep(PAUSE_AFTER_FAILURE_MILLIS);
        }
      }
      return true;
    } finally {
      sender.client.close();
    }
  }

  public int getAcceptedCount() {
    return acceptedCount.get();
  }

  /** Waits until {@code jobCount} jobs have been accepted in total. Fails if sends stall. */
  public void awaitAccepted(int jobCount) {
    while (getAcceptedCount() < jobCount) {
      int before = getAcceptedCount();
      await("a job to be accepted").atMost(TIMEOUT).until(() -> getAcceptedCount() > before);
    }
  }

  /** Waits until each sender has had another send accepted, so that none fails unnoticed. */
  public void awaitEverySender() {
    unconfirmedSenders.addAll(senders);
    await()
        .atMost(TIMEOUT)
        .until(() -> unconfirmedSenders.stream().map(Sender::name).toList(), List::isEmpty);
  }

  /** Lets each sender finish its call. */
  public void stop() throws InterruptedException, ExecutionException, TimeoutException {
    stopping = true;
    for (Future<?> sender : futures) {
      sender.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    }
  }

  @Override
  public void close() {
    stopping = true;
    executor.shutdownNow();
    sentLog.close();
  }
}
