package io.waybill.bench.load;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** The threads that send or receive jobs concurrently. */
public final class ClientThreads {
  /** The number of threads. */
  public static final int COUNT = 8;

  /** One thread's work. */
  @FunctionalInterface
  public interface Client {
    /**
     * Makes one commit each time that {@code tryAcquire} returns true, and returns when it does
     * not.
     */
    void run(BooleanSupplier tryAcquire) throws Exception;
  }

  private ClientThreads() {}

  /** Distributes the permits among platform threads. */
  public static void runWithPermits(int permitCount, Client client)
      throws InterruptedException, ExecutionException {
    runWithPermits(permitCount, Executors.defaultThreadFactory(), client);
  }

  /** Distributes the permits among the threads, and returns when all are used. */
  public static void runWithPermits(int permitCount, ThreadFactory threadFactory, Client client)
      throws InterruptedException, ExecutionException {
    var remainingPermits = new AtomicInteger(permitCount);
    ExecutorService pool = Executors.newFixedThreadPool(COUNT, threadFactory);
    try {
      List<Future<?>> futures = new ArrayList<>();
      for (int i = 0; i < COUNT; i++) {
        futures.add(
            pool.submit(() -> {
              client.run(() -> remainingPermits.getAndDecrement() > 0);
              return true;
            }));
      }
      for (Future<?> future : futures) {
        future.get();
      }
    } finally {
      remainingPermits.set(0);
      pool.shutdownNow();
    }
  }

  /** One commit. */
  @FunctionalInterface
  public interface Call {
    /** Makes the commit. */
    void run() throws Exception;
  }

  /** Distributes the calls among platform threads. */
  public static void repeatCall(int callCount, Call call)
      throws InterruptedException, ExecutionException {
    repeatCall(callCount, Executors.defaultThreadFactory(), call);
  }

  /** Distributes the calls among the threads. */
  public static void repeatCall(int callCount, ThreadFactory threadFactory, Call call)
      throws InterruptedException, ExecutionException {
    runWithPermits(
        callCount,
        threadFactory,
        tryAcquire -> {
          while (tryAcquire.getAsBoolean()) {
            call.run();
          }
        });
  }
}
