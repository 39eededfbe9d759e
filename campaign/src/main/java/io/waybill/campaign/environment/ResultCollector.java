package io.waybill.campaign.environment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import io.waybill.campaign.app.AppendLog;
import io.waybill.campaign.check.CheckReport;
import io.waybill.campaign.check.Checker;
import io.waybill.campaign.check.TrialLogs;
import io.waybill.testbed.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Waits for the jobs to finish after the senders have stopped, collects the results, and runs the
 * checker.
 */
public record ResultCollector(TestEnvironment environment) {
  private static final Duration STALL_TIMEOUT = Duration.ofSeconds(90);
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);

  /** Waits until nothing is unfinished or in doubt, or until nothing changes any more. */
  public void awaitQuiescence() throws IOException, InterruptedException, SQLException {
    String previousState = "";
    Instant changedAt = Instant.now();
    while (Instant.now().isBefore(changedAt.plus(STALL_TIMEOUT))) {
      // Query in-doubt transactions first: resolving one may create new jobs.
      List<String> inDoubtTransactions = findInDoubtTransactions();
      var response =
          NodeHttpClient.send(environment.createHttpClient().createApiRequest("/queues"));
      if (response.statusCode() == 200) {
        JsonNode queues = NodeHttpClient.JSON.readTree(response.body());
        String currentState = inDoubtTransactions + " " + queues.findValues("counts");
        if (!currentState.equals(previousState)) {
          previousState = currentState;
          changedAt = Instant.now();
        } else if (inDoubtTransactions.isEmpty()
            && queues.findValues("lag").stream().allMatch(lag -> lag.asLong() == 0)
            && isHistoryCurrent()) {
          return;
        }
      }
      Thread.sleep(POLL_INTERVAL.toMillis());
    }
  }

  // A search returns only once the history has caught up with the broker.
  private boolean isHistoryCurrent() throws IOException, InterruptedException {
    return NodeHttpClient.send(environment.createHttpClient().createApiRequest("/jobs?limit=1"))
            .statusCode()
        == 200;
  }

  public CheckReport collectAndCheck() throws IOException, InterruptedException, SQLException {
    Files.write(TrialLogs.DOUBTS.resolveIn(environment.logDirectory), findInDoubtTransactions());
    Files.write(
        TrialLogs.EFFECTS.resolveIn(environment.logDirectory),
        selectStrings("select author || ' ' || job from effect"));
    try (var history =
            Files.newBufferedWriter(TrialLogs.HISTORY.resolveIn(environment.logDirectory));
        MappingIterator<JsonNode> jobs =
            NodeHttpClient.JSON
                .readerFor(JsonNode.class)
                .readValues(
                    NodeHttpClient.openStream(
                        environment
                            .createHttpClient()
                            .createApiRequest("/jobs/export?format=jsonl")))) {
      while (jobs.hasNext()) {
        JsonNode job = jobs.next();
        history.write(
            String.join(
                " ",
                job.required("queue").asText(),
                job.required("correlationId").asText(),
                job.required("state").asText(),
                job.path("error").asText("").replaceAll("\\s+", " ")));
        history.newLine();
      }
    }
    try (var counts = new AppendLog(TrialLogs.COUNTS.resolveIn(environment.logDirectory))) {
      for (TrialQueue queue : TrialQueue.values()) {
        JsonNode states =
            environment
                .createHttpClient()
                .callApi("GET", "/queues/" + queue.queue, "")
                .required("counts");
        for (Map.Entry<String, JsonNode> state : states.properties()) {
          counts.appendLine(queue.queue, state.getKey(), state.getValue());
        }
      }
    }
    return Checker.check(environment.logDirectory);
  }

  /** PostgreSQL's prepared transactions, and the entries of the nodes' transaction logs. */
  private List<String> findInDoubtTransactions()
      throws IOException, InterruptedException, SQLException {
    List<String> inDoubtTransactions =
        selectStrings("select 'prepared in PostgreSQL: ' || gid from pg_prepared_xacts");
    for (Server node : environment.nodes) {
      new NodeHttpClient(node)
          .callApplication("/transaction-log")
          .lines()
          .forEach(id -> inDoubtTransactions.add("in a node's log: " + id));
    }
    return inDoubtTransactions;
  }

  private List<String> selectStrings(String query) throws SQLException {
    var lines = new ArrayList<String>();
    try (Connection connection = environment.connectToEffectDatabase();
        var statement = connection.createStatement();
        var rows = statement.executeQuery(query)) {
      while (rows.next()) {
        lines.add(rows.getString(1));
      }
    }
    return lines;
  }
}
