package io.waybill.step;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.Worker;
import io.waybill.backup.BlockingXaResource;
import jakarta.annotation.Resource;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.transaction.TransactionManager;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import javax.sql.DataSource;
import org.jboss.ejb3.annotation.ResourceAdapter;

/**
 * Workflows for crash tests. The table has no key, so a step that commits twice leaves two rows.
 */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class XaStepWorker implements Worker {
  static final List<String> STEPS = List.of("reserve", "charge", "ship");
  static final String CRASHED_PROPERTY = "steps.crashed";

  @Resource(lookup = "java:jboss/datasources/StepsDS")
  DataSource dataSource;

  @Resource(lookup = "java:/TransactionManager")
  TransactionManager transactionManager;

  /** Before the crash, the second step blocks in the XA method that the body names, if any. */
  @Action(name = "insert", queue = "crash-*")
  public void insertRows(String blockingMethod, Attempt attempt) throws Exception {
    for (String step : STEPS) {
      attempt.runStep(
          step,
          () -> {
            insertRow(attempt.jobId() + " " + step);
            if (step.equals("charge") && !blockingMethod.isEmpty() && isBeforeCrash()) {
              transactionManager
                  .getTransaction()
                  .enlistResource(new BlockingXaResource(blockingMethod));
            }
          });
    }
  }

  /** Before the crash, the second step never returns. */
  @Action(name = "block", queue = "crash-*")
  public void blockInSecondStep(Attempt attempt) throws Exception {
    attempt.runStep("reserve", () -> insertRow(attempt.jobId() + " reserve"));
    attempt.onFailure(Job.of("handlers", "echo", null));
    attempt.runStep(
        "charge",
        () -> {
          if (isBeforeCrash()) {
            new CountDownLatch(1).await();
          }
          insertRow(attempt.jobId() + " charge");
        });
  }

  /** Needs no database, unless the body asks for a sleep. */
  @Action(name = "count", queue = "crash-*")
  public int countSteps(Boolean sleeps, Attempt attempt) {
    int count = attempt.runStep("first", Integer.class, () -> 1);
    if (sleeps) {
      attempt.sleep("pause", Duration.ofMillis(1));
    }
    return count + attempt.runStep("second", Integer.class, () -> 1);
  }

  /** Runs one scan of XA recovery, whose classes are not on the tests' class path. */
  @Action(name = "recover", queue = "crash-*")
  @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
  public void runRecoveryScan() throws ReflectiveOperationException {
    Class<?> manager = Class.forName("com.arjuna.ats.arjuna.recovery.RecoveryManager");
    manager.getMethod("scan").invoke(manager.getMethod("manager").invoke(null));
  }

  private static boolean isBeforeCrash() {
    return !Boolean.getBoolean(CRASHED_PROPERTY);
  }

  private void insertRow(String effect) throws SQLException {
    try (Connection connection = dataSource.getConnection();
        var insert = connection.prepareStatement("insert into effect values (?)")) {
      insert.setString(1, effect);
      insert.executeUpdate();
    }
  }
}
