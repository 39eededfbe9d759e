package io.waybill.web.http;

import io.waybill.WaybillException;
import io.waybill.server.runtime.node.ClientConnection;
import io.waybill.server.security.account.HttpAuthentication;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ContextService;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.container.AsyncResponse;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs each long poll and event stream on its own virtual thread. The server has only a few dozen
 * request threads, and waiting callers must not starve the requests that they are waiting for.
 */
@ApplicationScoped
public class LongPollExecutor {
  private static final int MAX_CONCURRENT_WAITS = 1000;

  @Resource ContextService contextService;

  private final Semaphore permits = new Semaphore(MAX_CONCURRENT_WAITS);
  private ExecutorService waitExecutor;

  // Undertow caches direct buffers per thread, and frees them only when the thread is garbage
  // collected. Responses are therefore written on pooled threads.
  private ExecutorService responseExecutor;

  @PostConstruct
  void start() {
    waitExecutor =
        Executors.newThreadPerTaskExecutor(Thread.ofVirtual().name("waybill-http-wait").factory());
    responseExecutor =
        Executors.newCachedThreadPool(
            Thread.ofPlatform().name("waybill-http-response").daemon(false).factory());
  }

  @PreDestroy
  void stop() {
    waitExecutor.shutdownNow();
    responseExecutor.shutdownNow();
  }

  /**
   * Resumes {@code response} with the result or exception of {@code call}, which runs only under
   * the caller's identity.
   */
  public void respondAsync(AsyncResponse response, Supplier<?> call) {
    prepareAndRespondAsync(response, () -> call);
  }

  /**
   * Like {@link #respondAsync}, with a first step that runs on the request's thread and returns the
   * call. The step does not run if the limit of waits is reached.
   */
  public void prepareAndRespondAsync(AsyncResponse response, Supplier<Supplier<?>> prepareCall) {
    Executor responseWriter = createResponseWriter();
    startTask(() -> {
      Supplier<?> call = prepareCall.get();
      return () -> {
        try {
          Object result = call.get();
          responseWriter.execute(() -> response.resume(result));
        } catch (RuntimeException e) {
          responseWriter.execute(() -> response.resume(e));
        }
      };
    });
  }

  /** Returns a blocking executor that runs a write in the current request's context. */
  private Executor createResponseWriter() {
    HttpAuthentication authentication = HttpAuthentication.getCurrent();
    Consumer<Runnable> contextualRunner = contextService.contextualConsumer(Runnable::run);
    return write -> {
      Runnable task =
          () -> {
            try (var _ = authentication.interruptOnRevocation()) {
              contextualRunner.accept(write);
            }
          };
      try {
        // join ignores interrupts, so the permit is held until the response is written.
        CompletableFuture.runAsync(task, responseExecutor).join();
      } catch (RejectedExecutionException _) {
        // The application is stopping, and an interrupted wait must still get its response.
        task.run();
      }
    };
  }

  /**
   * Starts {@code task} as the caller, or throws if the limit of concurrent waits is reached. The
   * task has a {@link ClientConnection}, and is interrupted if the authentication is revoked.
   */
  public void submitTask(Runnable task) {
    startTask(() -> task);
  }

  private void startTask(Supplier<Runnable> taskFactory) {
    HttpAuthentication authentication = HttpAuthentication.getCurrent();
    acquirePermit();
    try {
      Runnable contextualTask = contextService.contextualRunnable(taskFactory.get());
      ClientConnection connection = UndertowClientConnection.createForCurrentRequest();
      waitExecutor.execute(() -> {
        try (var _ = authentication.interruptOnRevocation()) {
          ScopedValue.where(ClientConnection.CURRENT, connection).run(contextualTask);
        } finally {
          permits.release();
        }
      });
    } catch (RuntimeException e) {
      permits.release();
      throw e;
    }
  }

  // Waits whose clients have just disconnected release their permits within this timeout.
  private void acquirePermit() {
    try {
      if (permits.tryAcquire(2 * ClientConnection.CHECK_INTERVAL_MILLIS, TimeUnit.MILLISECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw WaybillException.unavailable(
        "The limit of %d concurrent long polls and event streams is reached; retry the request"
            .formatted(MAX_CONCURRENT_WAITS),
        null);
  }
}
