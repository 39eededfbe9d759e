package io.waybill.limits;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.JobQuery;
import io.waybill.JobQuery.Field;
import io.waybill.JobRecord;
import io.waybill.JobState;
import io.waybill.Page;
import io.waybill.harness.HistoryClient;
import io.waybill.harness.RestClient;
import java.util.List;
import java.util.Map;

/** The limits above which data is truncated or dropped. */
final class TruncationLimits {
  private TruncationLimits() {}

  @ChecksLimit("An error message, log line or status")
  static void checkLineLength(DocumentedLimit limit, ProtocolClients clients) {
    JobRecord job = runJob(clients, "long-lines", limit.getValueAboveLimit(), 1, JobState.FAILED);
    assertThat(
            List.of(
                job.attempts().get(0).error().message(),
                job.log().get(0).text(),
                job.progress().status()))
        .containsOnly("x".repeat(limit.getValue()) + "… [cut: 1 more characters]");
  }

  @ChecksLimit("A stack trace")
  static void checkStackTraces(DocumentedLimit limit, ProtocolClients clients) {
    List<String> traces =
        runJob(clients, "fail", limit.getValue(), limit.getValue(1) + 1, JobState.FAILED)
            .attempts()
            .stream()
            .map(attempt -> attempt.error().trace())
            .toList();
    assertThat(traces.get(0)).isEmpty();
    assertThat(traces.subList(1, traces.size()))
        .hasSize(limit.getValue(1))
        .allMatch(trace -> trace.indexOf("… [cut: ") == limit.getValue());
  }

  @ChecksLimit("A job's log")
  static void checkLogLines(DocumentedLimit limit, ProtocolClients clients) {
    JobRecord job =
        runJob(clients, "many-lines", limit.getValueAboveLimit(), 1, JobState.SUCCEEDED);
    assertThat(job.log()).hasSize(limit.getValue());
    assertThat(job.log().get(0).text()).isEqualTo("line 2");
  }

  @ChecksLimit("A job's attempts")
  static void checkAttempts(DocumentedLimit limit, ProtocolClients clients) {
    JobRecord job = runJob(clients, "fail", 20, limit.getValueAboveLimit(), JobState.FAILED);
    assertThat(job.attempts()).hasSize(limit.getValue());
    assertThat(job.attempts().get(0).number()).isEqualTo(2);
  }

  @ChecksLimit("The count of a search")
  static void checkSearchCounts(DocumentedLimit limit, ProtocolClients clients) {
    JobQuery query = createSucceededJobs(clients, "counted", limit.getValueAboveLimit());
    var page =
        clients
            .rest
            .createRequest("")
            .uri(clients.server.resolveUri("/waybill/jobs?q=label:counted"));
    assertThat(RestClient.send(page).assertSuccess().getText()).contains("1,000+");
    assertThat(clients.remote.getJobs().counts(query))
        .containsEntry(JobState.SUCCEEDED, (long) limit.getValueAboveLimit());
  }

  @ChecksLimit("The candidates")
  static void checkSearchCandidates(DocumentedLimit limit, ProtocolClients clients) {
    Page<JobRecord> page =
        clients
            .remote
            .getJobs()
            .search(
                createSucceededJobs(clients, "candidates", limit.getValueAboveLimit())
                    .where(Field.PROPERTY, "other=candidates"));
    assertThat(page.items()).isEmpty();
    assertThat(page.next()).isNotNull();
  }

  private static JobQuery createSucceededJobs(ProtocolClients clients, String name, int jobCount) {
    clients.remote.getQueues().put(name, Map.of());
    clients.waybill.sendAll(nCopies(jobCount, Job.of(name, "echo", null).withLabel(name)));
    new HistoryClient(clients.server).awaitCount(name, JobState.SUCCEEDED, jobCount);
    return JobQuery.ALL.where(Field.LABEL, name);
  }

  private static JobRecord runJob(
      ProtocolClients clients, String action, int amount, int attempts, JobState finalState) {
    clients
        .remote
        .getQueues()
        .put("wordy", Map.of("maxAttempts", "" + attempts, "retryDelay", "0"));
    return new HistoryClient(clients.server)
        .awaitState(clients.waybill.send(Job.of("wordy", action, amount)), finalState);
  }
}
