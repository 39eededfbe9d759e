package io.waybill.bench.load;

import io.waybill.Job;
import io.waybill.Received;
import io.waybill.Waybill;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;

/** Clients of the facade, injected or remote. */
public record FacadeClient(Waybill waybill, ThreadFactory threadFactory) implements ProtocolClient {
  @Override
  public void send(String queue, int jobCount, int jobsPerCommit, int bodyBytes) throws Exception {
    String body = Payloads.generateText(bodyBytes);
    if (jobsPerCommit == 1) {
      ClientThreads.repeatCall(
          jobCount, threadFactory, () -> waybill.send(Job.of(queue, "work", body)));
    } else {
      ClientThreads.repeatCall(
          jobCount / jobsPerCommit,
          threadFactory,
          () ->
              waybill.sendAll(
                  Stream.generate(() -> Job.of(queue, "work", body))
                      .limit(jobsPerCommit)
                      .toList()));
    }
  }

  @Override
  public void publish(String topic, int messageCount, int bodyBytes) throws Exception {
    String body = Payloads.generateText(bodyBytes);
    ClientThreads.repeatCall(
        messageCount, threadFactory, () -> waybill.publish(Job.of(topic, "work", body)));
  }

  @Override
  public void request(String queue, int jobCount, int bodyBytes) throws Exception {
    String body = Payloads.generateText(bodyBytes);
    ClientThreads.repeatCall(jobCount, threadFactory, () -> requestOnce(queue, body));
  }

  /** One round trip. */
  public void requestOnce(String queue, String body) {
    Payloads.assertLength(
        body.length(),
        waybill
            .request(Job.of(queue, "answer", body), ProgressMonitor.STALL_TIMEOUT)
            .as(String.class));
  }

  @Override
  public void pull(String queue, int jobCount, int bodyBytes) throws Exception {
    ClientThreads.repeatCall(
        jobCount,
        threadFactory,
        () -> {
          Received job = waybill.receive(queue, ProgressMonitor.STALL_TIMEOUT).orElseThrow();
          Payloads.assertLength(bodyBytes, job.body().text());
          waybill.complete(job.lease(), null);
        });
  }
}
