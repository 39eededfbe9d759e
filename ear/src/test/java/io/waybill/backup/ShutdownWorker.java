package io.waybill.backup;

import io.waybill.Action;
import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** A transactional job that runs until a file appears, and then sends another. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class ShutdownWorker implements Worker {
  @Inject Waybill waybill;

  @Action(name = "linger", queue = "closing")
  public String awaitFileThenSend(String file) {
    for (int i = 0; i < 3000 && !Files.exists(Path.of(file)); i++) {
      LockSupport.parkNanos(20_000_000);
    }
    return waybill.send(Job.of("closing", "echo", "child")).toString();
  }
}
