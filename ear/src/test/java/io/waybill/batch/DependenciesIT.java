package io.waybill.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Jobs;
import io.waybill.Limits;
import io.waybill.Selector;
import io.waybill.Waybill;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.JmsClients;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestServers;
import io.waybill.harness.TestUsers;
import io.waybill.testbed.Server;
import jakarta.jms.JMSContext;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Jobs with several dependencies, and what a viewer learns about those dependencies. */
class DependenciesIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private final Server server = TestServers.getShared();
  private final RemoteEjbClient remote = new RemoteEjbClient(server);
  private final Waybill waybill = remote.getWaybill();
  private final HistoryClient history = new HistoryClient(server);
  private final String dependencyQueue = "dependency-" + UUID.randomUUID();
  private final String queue = "dependent-" + UUID.randomUUID();
  private final Job dependent = Job.of(queue, "echo", "x");
  private JobId first;
  private JobId second;

  @BeforeEach
  void sendDependencies() {
    remote.getQueues().put(dependencyQueue, Map.of("pull", "true"));
    remote.getQueues().put(queue, Map.of());
    first = waybill.send(Job.of(dependencyQueue, "work", "x").withCorrelationId("first"));
    second = waybill.send(Job.of(dependencyQueue, "work", "x").withCorrelationId("second"));
  }

  @Test
  void jobWaitsForEveryDependencyOnEveryProtocol() {
    var rest = new RestClient(server);
    String path = "/queues/" + queue + "/jobs";
    waybill.send(dependent.after(first).after(second));
    waybill.send(dependent.after(second).after(first).after(first));
    rest.post(path + "?action=echo&after=" + first + "&after=" + second, "x").assertSuccess();
    String bulk = "[{\"action\": \"echo\", \"after\": [\"%s\", \"%s\"]}]".formatted(first, second);
    rest.post(path + "/bulk", "application/json", bulk.getBytes(UTF_8)).assertSuccess();
    try (JMSContext jms = JmsClients.connect(server)) {
      jms.createProducer()
          .setProperty("action", "echo")
          .setProperty("afterJob", first + ", " + second)
          .send(JmsClients.createQueue(queue), "x");
    }
    history.awaitCount(queue, JobState.WAITING, 5);
    List<JobId> ids = history.getAllJobs(queue).stream().map(JobRecord::id).toList();
    ids.forEach(id -> awaitReason(remote.getJobs(), id, first.toString(), second.toString()));

    // Holds are released in arrival order, so a wrong release would precede the marker's.
    JobId marker = waybill.send(dependent.after(second));
    completeJob("second");
    history.awaitState(marker, JobState.SUCCEEDED);
    for (JobId id : ids) {
      assertThat(remote.getJobs().why(id))
          .isEqualTo("It waits for job %s to succeed, whose state is waiting.", first);
    }

    completeJob("first");
    history.awaitCount(queue, JobState.SUCCEEDED, 6);
  }

  @Test
  void cancellingAnyDependencyCancelsTheJobWhileOthersArePending() {
    JobId id = waybill.send(dependent.after(first).after(second).after(first));
    remote.getJobs().cancel(second);
    assertThat(history.awaitState(id, JobState.CANCELLED).error()).contains(second.toString());
  }

  @Test
  void dependencyCountIsLimited() {
    Job job = dependent;
    for (JobId id : waybill.sendAll(nCopies(Limits.DEPENDENCIES_PER_JOB, dependent))) {
      job = job.after(id);
    }
    Job oversized = job.after(first);
    assertThatThrownBy(() -> waybill.send(oversized))
        .hasMessageContaining("501 job ids exceed the limit of 500");
    history.awaitState(waybill.send(job), JobState.SUCCEEDED);
  }

  @Test
  void reasonRevealsNothingAboutADependencyThatTheViewerMayNotSee() {
    Jobs viewer = logInWith("view").getJobs();
    JobId id = waybill.send(dependent.after(first).after(second));
    String expected = "It waits for 2 jobs that are unknown or not visible to you.";
    awaitReason(viewer, id, expected);

    completeJob("first");
    history.awaitState(first, JobState.SUCCEEDED);
    assertThat(viewer.why(id)).isEqualTo(expected);
  }

  @Test
  void unfinishedDependencyThatTheSenderMayNotSeeCountsAsUnknown() {
    JobId id = logInWith("send").getWaybill().send(dependent.after(first));
    assertThat(history.awaitState(id, JobState.CANCELLED).error()).startsWith("There is no job");
  }

  @Test
  void deletedSenderMaySeeOnlyItsOwnDependencies() {
    TestUsers.Credentials user =
        TestUsers.createWithToken(
            server,
            "{\"%s\": [\"send\"], \"%s\": [\"send\", \"view\"]}".formatted(queue, dependencyQueue));
    Waybill sender = new RemoteEjbClient(server, user.name(), user.secret()).getWaybill();
    JobId own = sender.send(Job.of(dependencyQueue, "work", "x").withCorrelationId("own"));
    JobId afterOwn = sender.send(dependent.after(own));
    JobId afterFirst = sender.send(dependent.after(first));
    JobId afterSecond = sender.send(dependent.after(second));
    completeJob("first");
    history.awaitState(afterFirst, JobState.SUCCEEDED);

    new RestClient(server).delete("/users/" + user.name()).assertSuccess();
    completeJob("second");
    completeJob("own");

    assertThat(history.awaitState(afterSecond, JobState.CANCELLED).error())
        .startsWith("There is no job");
    history.awaitState(afterOwn, JobState.SUCCEEDED);
  }

  private RemoteEjbClient logInWith(String right) {
    TestUsers.Credentials login =
        TestUsers.createWithToken(server, "{\"%s\": [\"%s\"]}".formatted(queue, right));
    return new RemoteEjbClient(server, login.name(), login.secret());
  }

  private static void awaitReason(Jobs jobs, JobId id, String... expected) {
    await().atMost(TIMEOUT).untilAsserted(() -> assertThat(jobs.why(id)).contains(expected));
  }

  private void completeJob(String correlationId) {
    var received = waybill.receive(dependencyQueue, Selector.correlationId(correlationId), TIMEOUT);
    waybill.complete(received.orElseThrow().lease(), null);
  }
}
