package io.waybill.campaign.load;

import com.fasterxml.jackson.databind.JsonNode;
import io.waybill.campaign.environment.NodeHttpClient;
import io.waybill.campaign.environment.TestEnvironment;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;

/** Takes jobs under a lease. Each take selects a random node. */
record HttpPullClient(TestEnvironment environment, String queue) implements PullClient {
  private static final int RETRY_MILLIS = 250;

  @Override
  public boolean pullJob(JobHandler handler) throws InterruptedException {
    NodeHttpClient node = environment.selectRandomNode();
    try {
      HttpResponse<String> response = post(node, "/queues/" + queue + "/take?wait=1s", "");
      if (response.statusCode() != 200) {
        return response.statusCode() == 204;
      }
      JsonNode job = NodeHttpClient.JSON.readTree(response.body());
      String outcome =
          handler.handleJob(job.required("body").required("text").asText()) ? "complete" : "fail";
      String path = "/leases/" + job.required("lease").asText() + "/" + outcome;
      // An abandoned lease would expire, and so repeat the job without a crash.
      while (post(node, path, outcome).statusCode() == 503) {
        Thread.sleep(RETRY_MILLIS);
      }
      return true;
    } catch (IOException _) {
      return false;
    }
  }

  private static HttpResponse<String> post(NodeHttpClient node, String path, String text)
      throws IOException, InterruptedException {
    return NodeHttpClient.send(
        node.createApiRequest(path)
            .header("Content-Type", "text/plain")
            .POST(BodyPublishers.ofString(text)));
  }
}
