package io.waybill.bench.scenario;

import io.waybill.bench.load.AdminClient;
import io.waybill.bench.load.ProtocolClient;
import java.io.IOException;

/** The injected facade, whose clients run in the deployed application. */
public record LocalFacade(BenchAppClient app) implements ProtocolClient, AdminClient {
  @Override
  public void send(String queue, int jobCount, int jobsPerCommit, int bodyBytes)
      throws IOException {
    app.runCommand("facade/send", queue, jobCount, jobsPerCommit, bodyBytes);
  }

  @Override
  public void publish(String topic, int messageCount, int bodyBytes) throws IOException {
    app.runCommand("facade/publish", topic, messageCount, bodyBytes);
  }

  @Override
  public void request(String queue, int jobCount, int bodyBytes) throws IOException {
    app.runCommand("facade/request", queue, jobCount, bodyBytes);
  }

  @Override
  public void pull(String queue, int jobCount, int bodyBytes) throws IOException {
    app.runCommand("facade/pull", queue, jobCount, bodyBytes);
  }

  @Override
  public void searchJob(String order) throws IOException {
    app.runCommand("admin/search", order);
  }

  @Override
  public void exportJobs(String queue, int jobCount) throws IOException {
    app.runCommand("admin/export", queue, jobCount);
  }

  @Override
  public void retryFailures(String queue) throws IOException {
    app.runCommand("admin/retry", queue);
  }
}
