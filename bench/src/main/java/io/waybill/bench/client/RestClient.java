package io.waybill.bench.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.waybill.bench.load.AdminClient;
import io.waybill.bench.load.ClientThreads;
import io.waybill.bench.load.Payloads;
import io.waybill.bench.load.ProgressMonitor;
import io.waybill.bench.load.ProtocolClient;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;

/** Clients of the REST API. */
public record RestClient(HttpCaller api) implements ProtocolClient, AdminClient {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Override
  public void send(String queue, int jobCount, int jobsPerCommit, int bodyBytes) throws Exception {
    String body = Payloads.generateText(bodyBytes);
    if (jobsPerCommit == 1) {
      ClientThreads.repeatCall(
          jobCount, () -> api.post("queues/" + queue + "/jobs?action=work", body));
    } else {
      String array =
          JSON.writeValueAsString(
              Collections.nCopies(jobsPerCommit, Map.of("action", "work", "body", body)));
      ClientThreads.repeatCall(
          jobCount / jobsPerCommit,
          () -> api.sendRequest("queues/" + queue + "/jobs/bulk", "application/json", array));
    }
  }

  @Override
  public void publish(String topic, int messageCount, int bodyBytes) throws Exception {
    String body = Payloads.generateText(bodyBytes);
    ClientThreads.repeatCall(
        messageCount, () -> api.post("topics/" + topic + "/messages?action=work", body));
  }

  @Override
  public void request(String queue, int jobCount, int bodyBytes) throws Exception {
    String body = Payloads.generateText(bodyBytes);
    ClientThreads.repeatCall(
        jobCount,
        () ->
            Payloads.assertLength(
                bodyBytes,
                readContent(
                    JSON.readTree(
                        api.post("queues/" + queue + "/jobs?action=answer&wait=60s", body)),
                    "result")));
  }

  @Override
  public void pull(String queue, int jobCount, int bodyBytes) throws Exception {
    ClientThreads.repeatCall(
        jobCount,
        () -> {
          JsonNode job = JSON.readTree(api.post("queues/" + queue + "/take?wait=30s", ""));
          Payloads.assertLength(bodyBytes, readContent(job, "body"));
          api.post("leases/" + job.required("lease").asText() + "/complete", "");
        });
  }

  /** A large body or result is not in the job's JSON, and takes a call of its own. */
  private String readContent(JsonNode job, String part) throws IOException {
    JsonNode text = job.path(part).path("text");
    return text.isTextual()
        ? text.asText()
        : api.get("jobs/" + job.required("id").asText() + "/" + part);
  }

  @Override
  public void searchJob(String order) throws IOException {
    ProgressMonitor.assertCount(
        "matches",
        1,
        JSON.readTree(api.get("jobs?property=order%3D" + order)).required("jobs").size());
  }

  @Override
  public void exportJobs(String queue, int jobCount) throws IOException {
    ProgressMonitor.assertCount(
        "lines", jobCount, api.get("jobs/export?format=jsonl&queue=" + queue).lines().count());
  }

  @Override
  public void retryFailures(String queue) throws IOException {
    String id =
        JSON.readTree(api.post("bulk?kind=retry&queue=" + queue, "")).required("id").asText();
    api.post("bulk/" + id + "/confirm", "");
  }
}
