package io.waybill.control;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.waybill.Action;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.jboss.ejb3.annotation.ResourceAdapter;

/**
 * A job that halts the JVM, and jobs that run concurrently with it. Each counts its starts in the
 * file that its body names.
 */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class JvmHaltingWorker implements Worker {
  private static final CountDownLatch concurrentJobStarted = new CountDownLatch(1);

  @Action(name = "halt", queue = "lethal*")
  public void haltJvm(String counterFile) throws IOException, InterruptedException {
    if (incrementStartCount(counterFile) <= 2) {
      concurrentJobStarted.await();
    }
    Runtime.getRuntime().halt(1);
  }

  /** Is running during the first two crashes. */
  @Action(name = "stand-by", queue = "lethal*")
  public void blockUntilCrash(String counterFile) throws IOException, InterruptedException {
    if (incrementStartCount(counterFile) <= 2) {
      concurrentJobStarted.countDown();
      new CountDownLatch(1).await();
    }
  }

  private static long incrementStartCount(String counterFile) throws IOException {
    return Files.size(Files.writeString(Path.of(counterFile), "|", CREATE, APPEND));
  }
}
