package io.waybill.group;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Batch;
import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.Page;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** A user's transactional worker for job groups and failure handlers. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class GroupWorker implements Worker {
  @Inject Waybill waybill;

  /** Expands to a binary tree. One child has a key, and so is recorded only after the intake. */
  @Action(name = "split", queue = "fan-*")
  public int splitNode(int depth, Attempt attempt) {
    if (depth == 0) {
      return 1;
    }
    Job child =
        Job.of(attempt.queue(), "split", depth - 1).withGroup(attempt.group().orElseThrow());
    waybill.sendAll(List.of(child, child.withIdempotencyKey(attempt.jobId().toString())));
    return 0;
  }

  /** Throws if a member is unfinished. */
  @Action(name = "sum", queue = "fan-*")
  public int sumResults(Attempt attempt) {
    JobId group = attempt.dependencies().getFirst();
    int sum = 0;
    String cursor = null;
    do {
      Page<Outcome> page = waybill.outcomes(group, cursor, 50);
      sum += page.items().stream().mapToInt(outcome -> outcome.as(Integer.class)).sum();
      cursor = page.next();
    } while (cursor != null);
    return sum;
  }

  @Action(name = "readFirst", queue = "fan-*")
  public String readFirstResult(Attempt attempt) {
    return waybill.await(attempt.dependencies().getFirst(), Duration.ZERO).as(String.class);
  }

  @Action(name = "fail", queue = "fan-*")
  public void failAlways() {
    throw new IllegalStateException("out of stock");
  }

  @Action(name = "failBatch", queue = "fan-*")
  public void failBatch(Batch<String> batch) {
    throw new IllegalStateException("the books are closed");
  }

  @Action(name = "describeCause", queue = "fan-*")
  public String describeCause(String label, Attempt attempt) {
    return label + " " + attempt.failureCause().orElseThrow();
  }
}
