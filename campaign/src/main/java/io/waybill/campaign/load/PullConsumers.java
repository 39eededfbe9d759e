package io.waybill.campaign.load;

import static org.awaitility.Awaitility.await;

import io.waybill.campaign.app.AppendLog;
import io.waybill.campaign.app.Payloads;
import io.waybill.campaign.check.TrialLogs;
import io.waybill.campaign.environment.TestEnvironment;
import io.waybill.campaign.environment.TrialQueue;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** An HTTP and a JMS consumer that compete on each pull queue, and write to the work log. */
public final class PullConsumers implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofMinutes(5);
  private static final int PAUSE_AFTER_FAILURE_MILLIS = 200;
  // Long enough that some crashes interrupt a job.
  private static final int JOB_MILLIS = 30;
  private static final int FAILURE_PERIOD = 29;

  private final ExecutorService executor = Executors.newCachedThreadPool();
  private final Map<String, Future<?>> futuresByName = new LinkedHashMap<>();
  private final Set<String> unconfirmedConsumers = ConcurrentHashMap.newKeySet();
  private final Set<Integer> failedJobs = ConcurrentHashMap.newKeySet();
  private final AppendLog workLog;
  private volatile boolean stopping;

  /** Starts the consumers. */
  public PullConsumers(TestEnvironment environment) {
    workLog = new AppendLog(TrialLogs.WORK.resolveIn(environment.logDirectory));
    for (TrialQueue queue : List.of(TrialQueue.PULL_ORDERED, TrialQueue.PULL_ONCE)) {
      startConsumer("http", queue, new HttpPullClient(environment, queue.queue));
      startConsumer("jms", queue, new JmsPullClient(environment.getBroker(), queue.queue));
    }
  }

  private void startConsumer(String protocol, TrialQueue queue, PullClient client) {
    String name = protocol + " on " + queue.queue;
    futuresByName.put(name, executor.submit(() -> runConsumer(name, queue, client)));
  }

  private boolean runConsumer(String name, TrialQueue queue, PullClient client)
      throws InterruptedException {
    try (client) {
      while (!stopping) {
        if (!client.pullJob(body -> handleJob(name, queue, Payloads.parseNumber(body)))) {
          Thread.sleep(PAUSE_AFTER_FAILURE_MILLIS);
        }
      }
      return true;
    }
  }

  /** Some jobs fail once, so that the later jobs of their order key wait for the retry. */
  private boolean handleJob(String consumerName, TrialQueue queue, int job)
      throws InterruptedException {
    if (queue == TrialQueue.PULL_ORDERED && job % FAILURE_PERIOD == 0 && failedJobs.add(job)) {
      return false;
    }
    workLog.appendLine("start", queue.queue, job);
    Thread.sleep(JOB_MILLIS);
    workLog.appendLine("end", queue.queue, job);
    unconfirmedConsumers.remove(consumerName);
    return true;
  }

  /** Waits until each consumer has processed another job, so that none fails unnoticed. */
  public void awaitEveryConsumer() {
    unconfirmedConsumers.addAll(futuresByName.keySet());
    await()
        .atMost(TIMEOUT)
        .failFast(this::requireAllRunning)
        .until(() -> List.copyOf(unconfirmedConsumers), List::isEmpty);
  }

  private void requireAllRunning() {
    futuresByName.forEach((name, future) -> {
      if (future.state() == Future.State.FAILED) {
        throw new IllegalStateException("The consumer " + name + " failed", future.exceptionNow());
      }
    });
  }

  @Override
  public void close() {
    stopping = true;
    executor.shutdownNow();
    executor.close();
    workLog.close();
  }
}
