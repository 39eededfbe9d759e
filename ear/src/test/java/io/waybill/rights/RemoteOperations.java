package io.waybill.rights;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import io.waybill.BulkOperation.Kind;
import io.waybill.BulkRequest;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobQuery;
import io.waybill.Lease;
import io.waybill.Selector;
import io.waybill.WaybillException;
import io.waybill.WaybillException.Reason;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestUsers.Credentials;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/**
 * The rows for the remote beans. A text argument may contain placeholders of a {@link
 * PermissionFixture}.
 */
final class RemoteOperations {
  private interface ArgumentFactory {
    Object create(PermissionFixture fixture);
  }

  private static final Duration SHORT_TIMEOUT = Duration.ofMillis(1);
  private static final ArgumentFactory JOB =
      fixture -> Job.of(fixture.getResource("queue"), "work", "x");
  private static final ArgumentFactory JOBS = fixture -> List.of(JOB.create(fixture));
  private static final ArgumentFactory NO_CURSOR = _ -> null;
  private static final ArgumentFactory MESSAGE =
      fixture -> Job.of(fixture.getResource("topic"), "work", "x");
  private static final ArgumentFactory BY_ID =
      fixture -> JobQuery.ALL.where(JobQuery.Field.ANY, fixture.getResource("done"));
  private static final ArgumentFactory CANCELLING =
      fixture -> BulkRequest.of(Kind.CANCEL, List.of(fixture.getJobId("waiting")));
  private static final ArgumentFactory YEARLY =
      fixture -> Map.of("cron", "0 0 1 1 *", "queue", fixture.getResource("queue"));

  private RemoteOperations() {}

  static List<Operation> createOperations() {
    return List.of(
        createOperation("Waybill.send", "send", JOB),
        createOperation("Waybill.sendAll", "send", JOBS),
        createOperation("Waybill.sendGroup", "send", JOBS),
        createOperation("Waybill.openGroup", "send-any"),
        createOperation("Waybill.sealGroup", "send-any", "{jobGroup}"),
        createOperation("Waybill.outcomes", "view-bodies", "{jobGroup}", NO_CURSOR, 5),
        createOperation("Jobs.group", "view", "{jobGroup}"),
        createOperation("Jobs.cancelGroup", "operate", "{jobGroup}"),
        createOperation("Jobs.retryGroup", "operate", "{jobGroup}"),
        createOperation("Waybill.publish", "send", MESSAGE),
        createOperation("Waybill.request", "send", JOB, SHORT_TIMEOUT),
        createOperation("Waybill.requestAsync", "send", JOB, SHORT_TIMEOUT),
        createOperation("Waybill.await", "view-bodies", "{done}", SHORT_TIMEOUT),
        createOperationExpecting("{waiting}", "Waybill.find", "view", "{waiting}"),
        createOperation("Waybill.receive", "consume", "{queue}", SHORT_TIMEOUT),
        createOperation("Waybill.receive", "consume", "{queue}", Selector.ALL, SHORT_TIMEOUT),
        createOperation("Waybill.heartbeat", "consume", "{lease}"),
        createOperation("Waybill.progress", "consume", "{lease}", 5, "busy"),
        createOperation("Waybill.complete", "consume", "{lease}", "result"),
        createOperation("Waybill.fail", "consume", "{lease}", "error"),
        createOperation("Waybill.peek", "view-bodies", "{waiting}", false),
        createOperation("Waybill.peek", "view-bodies", "{queue}", "", 5, false),
        createOperationExpecting("{done}", "Jobs.search", "view", BY_ID),
        createOperationExpecting("succeeded=1", "Jobs.counts", "view", BY_ID),
        createOperation("Jobs.body", "view-bodies", "{waiting}"),
        createOperation("Jobs.result", "view-bodies", "{done}"),
        createOperation("Jobs.why", "view", "{waiting}"),
        createOperation("Jobs.listSteps", "view", "{stepped}"),
        createOperation("Jobs.listSignals", "view", "{waiting}"),
        createOperation("Jobs.restartFromStep", "operate", "{stepped}", "first"),
        createOperation("Waybill.signal", "signal", "{waiting}", "go", "body"),
        createOperation("Jobs.cancel", "operate", "{waiting}"),
        createOperation("Jobs.retry", "operate", "{failed}"),
        createOperation("Jobs.runNow", "operate", "{scheduled}"),
        createOperation("Jobs.dismiss", "operate", "{failed}"),
        createOperation("Jobs.move", "operate send", "{waiting}", "{other}"),
        createOperation("Jobs.resend", "view-bodies send", "{waiting}", Body.NONE),
        createOperation("Queues.put", "administer", "{new}", Map.of()),
        createOperation("Queues.get", "view", "{queue}"),
        createOperationExpecting("{queue}", "Queues.list", "view"),
        createOperation("Queues.pause", "operate", "{queue}"),
        createOperation("Queues.resume", "operate", "{queue}"),
        createOperation("Queues.delete", "administer", "{queue}"),
        createOperation("Queues.putTopic", "administer", "{new}"),
        createOperationExpecting("{topic}", "Queues.topics", "view"),
        createOperation("Queues.deleteTopic", "administer", "{topic}"),
        createOperationExpecting("{batch}", "Batches.list", "view"),
        createOperation("Batches.collected", "view", "{batch}"),
        createOperation("Batches.release", "operate", "{batch}"),
        createOperationExpecting("{failed}{queue}", "BulkOperations.causes", "view"),
        createOperation("BulkOperations.preview", "operate", CANCELLING),
        createOperation("BulkOperations.confirm", "operate", "{preview}", 0, 0),
        createOperation("BulkOperations.release", "operate", "{confirmed}", 0),
        createOperation("BulkOperations.stop", "operate", "{confirmed}"),
        createOperation("BulkOperations.get", "view", "{preview}"),
        createOperationExpecting("{confirmed}", "BulkOperations.list", "view"),
        createOperation("Schedules.put", "administer", "{new}", YEARLY),
        createOperation("Schedules.get", "view", "{schedule}"),
        createOperationExpecting("{schedule}", "Schedules.list", "view"),
        createOperation("Schedules.preview", "login", "0 0 1 1 *", "UTC", Instant.EPOCH, 1),
        createOperation("Schedules.runNow", "operate view-bodies send", "{schedule}"),
        createOperation("Schedules.pause", "operate", "{schedule}"),
        createOperation("Schedules.resume", "operate", "{schedule}"),
        createOperation("Schedules.delete", "administer", "{schedule}"),
        createOperation(
            "Targets.put",
            "administrator",
            "{new}",
            Map.of("type", "http", "url", "http://127.0.0.1:9/")),
        createOperation("Targets.get", "administrator", "{target}"),
        createOperation("Targets.list", "administrator"),
        createOperation("Targets.delete", "administrator", "{target}"));
  }

  private static Operation createOperation(
      String method, String requiredRights, Object... arguments) {
    return createOperationExpecting("", method, requiredRights, arguments);
  }

  /**
   * The result must contain the last resource in {@code expectedTemplate}; the others are only
   * created.
   */
  private static Operation createOperationExpecting(
      String expectedTemplate, String method, String requiredRights, Object... arguments) {
    String endpoint = method + "/" + arguments.length;
    return new Operation(
        "EJB " + endpoint,
        endpoint,
        requiredRights,
        (fixture, credentials) -> {
          fixture.expandPlaceholders(expectedTemplate);
          String expectedText =
              fixture.expandPlaceholders(
                  expectedTemplate.substring(Math.max(0, expectedTemplate.lastIndexOf('{'))));
          try {
            Object result =
                invokeRemote(Endpoints.REMOTE.get(endpoint), arguments, fixture, credentials);
            return String.valueOf(result instanceof Future<?> future ? future.get() : result)
                .contains(expectedText);
          } catch (InvocationTargetException | ExecutionException e) {
            assertAccessDenied(e.getCause(), credentials);
            return false;
          }
        });
  }

  private static Object invokeRemote(
      Endpoints.RemoteMethod target,
      Object[] given,
      PermissionFixture fixture,
      Credentials credentials)
      throws ReflectiveOperationException {
    Method method = target.method();
    Object[] arguments = new Object[given.length];
    for (int i = 0; i < given.length; i++) {
      arguments[i] = resolveArgument(given[i], method.getParameterTypes()[i], fixture);
    }
    var remote =
        credentials == null
            ? new RemoteEjbClient(fixture.server, null, null)
            : new RemoteEjbClient(fixture.server, credentials.name(), credentials.secret());
    return method.invoke(
        remote.lookUp("waybill/waybill-ejb/" + target.bean(), method.getDeclaringClass()),
        arguments);
  }

  private static Object resolveArgument(Object given, Class<?> type, PermissionFixture fixture) {
    if (!(given instanceof String template)) {
      return given instanceof ArgumentFactory factory ? factory.create(fixture) : given;
    }
    String text = fixture.expandPlaceholders(template);
    if (type == JobId.class) {
      return JobId.parse(text);
    } else if (type == UUID.class) {
      return UUID.fromString(text);
    }
    return type == Lease.class ? new Lease(text) : text;
  }

  private static void assertAccessDenied(Throwable failure, Credentials credentials) {
    if (credentials == null) {
      assertThat(failure).hasStackTraceContaining("Authentication failed");
    } else {
      assertThat(failure)
          .isInstanceOfSatisfying(
              WaybillException.class,
              rejection ->
                  assertThat(rejection.reason())
                      .as(rejection::toString)
                      .isIn(Reason.FORBIDDEN, Reason.NOT_FOUND));
    }
  }
}
