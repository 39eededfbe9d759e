package io.waybill.send;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.waybill.Batches;
import io.waybill.Body;
import io.waybill.BulkOperations;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.Jobs;
import io.waybill.Lease;
import io.waybill.Queues;
import io.waybill.Schedules;
import io.waybill.Selector;
import io.waybill.Targets;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import jakarta.transaction.UserTransaction;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The manual's table of facade methods, and a check of each method against its row. */
final class TransactionTable {
  static final Path MANUAL_PAGE = Path.of("..", "docs", "transactions.md");

  private static final List<Class<?>> FACADES =
      List.of(
          Waybill.class,
          Jobs.class,
          Queues.class,
          Schedules.class,
          Targets.class,
          Batches.class,
          BulkOperations.class);

  private static final Pattern ROW =
      Pattern.compile("(?m)^\\| `(\\w+)` \\| ([^|]+) \\| (Joins|Refused)");

  // They name nothing that exists, so a method that does run fails early or finds nothing.
  private static final List<Object> ARGUMENTS =
      List.of(
          "no-such-name",
          Job.of("no-such-name", "echo", "x"),
          new JobId(UUID.randomUUID()),
          UUID.randomUUID(),
          new Lease("none"),
          Duration.ofMillis(1),
          Instant.EPOCH,
          Selector.ALL,
          JobQuery.ALL,
          Body.NONE,
          List.of(),
          Map.of());

  private final Map<String, String> behaviourByMethod = new TreeMap<>();

  TransactionTable(byte[] page) {
    ROW.matcher(new String(page, UTF_8))
        .results()
        .forEach(row ->
            Pattern.compile("\\w+")
                .matcher(row.group(2))
                .results()
                .forEach(name ->
                    behaviourByMethod.put(row.group(1) + "." + name.group(), row.group(3))));
  }

  /** Expects that the server cannot see the transaction in this method, and so runs it. */
  TransactionTable expectNoRefusal(String method) {
    behaviourByMethod.replace(method, "Refused", "Joins");
    return this;
  }

  /** Calls every method of every facade in a transaction, and compares with the table. */
  void verifyMethods(Function<Class<?>, Object> lookUp, UserTransaction transaction)
      throws Exception {
    List<String> observed = new ArrayList<>();
    for (Class<?> view : FACADES) {
      Object facade = lookUp.apply(view);
      for (Method method : view.getMethods()) {
        transaction.begin();
        try {
          String behaviour = isRefused(facade, method) ? "Refused" : "Joins";
          observed.add(view.getSimpleName() + "." + method.getName() + "=" + behaviour);
        } finally {
          transaction.rollback();
        }
      }
    }
    assertThat(observed)
        .hasSameElementsAs(behaviourByMethod.entrySet().stream().map(Object::toString).toList());
  }

  private static boolean isRefused(Object facade, Method method) {
    Object[] arguments =
        Arrays.stream(method.getParameterTypes()).map(TransactionTable::getArgument).toArray();
    Throwable thrown =
        catchThrowable(() -> {
          if (method.invoke(facade, arguments) instanceof Future<?> future) {
            future.get();
          }
        });
    if (thrown == null) {
      return false;
    }
    assertThat(thrown).as(method.toString()).hasCauseInstanceOf(WaybillException.class);
    return thrown.getCause().getMessage().contains("inside a transaction");
  }

  private static Object getArgument(Class<?> type) {
    if (type.isPrimitive()) {
      return type == boolean.class ? (Object) true : (Object) 1;
    }
    return ARGUMENTS.stream().filter(type::isInstance).findFirst().orElse(null);
  }
}
