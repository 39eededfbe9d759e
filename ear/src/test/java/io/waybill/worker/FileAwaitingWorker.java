package io.waybill.worker;

import io.waybill.Action;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Blocks an undeploy until a file exists. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class FileAwaitingWorker implements Worker {
  @Action(name = "await-file", queue = "lingering")
  public void awaitFile(String file) {
    while (!Files.exists(Path.of(file))) {
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
  }
}
