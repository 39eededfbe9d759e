package io.waybill.backup;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.annotation.Resource;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.transaction.TransactionManager;
import java.util.concurrent.CountDownLatch;
import org.jboss.ejb3.annotation.ResourceAdapter;

/**
 * Blocks jobs in the states that a fixture needs, until the server is killed. It overrides the
 * action {@code echo}, so a server without this worker completes the same jobs.
 */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class BlockingWorker implements Worker {
  @Resource(lookup = "java:/TransactionManager")
  TransactionManager transactionManager;

  @Inject Waybill waybill;

  @Action(name = "echo", queue = "blocked-*")
  public void block(Attempt attempt) throws Exception {
    switch (attempt.queue()) {
      case "blocked-retry" -> throw new IllegalStateException("First attempt fails");
      // The job's own branch is enlisted first, so it is prepared with no commit decision.
      case "blocked-prepare" -> enlistResourceThatBlocksIn("prepare");
      default -> new CountDownLatch(1).await();
    }
  }

  /** Leaves a send prepared in the broker, with a commit decision in the transaction log. */
  @Action(name = "send-in-doubt", queue = "blocked-*")
  @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
  public void sendInDoubt() throws Exception {
    transactionManager.begin();
    enlistResourceThatBlocksIn("commit");
    waybill.send(Job.of("in-doubt", "echo", "committed by recovery"));
    transactionManager.commit();
  }

  private void enlistResourceThatBlocksIn(String methodName) throws Exception {
    transactionManager.getTransaction().enlistResource(new BlockingXaResource(methodName));
  }
}
