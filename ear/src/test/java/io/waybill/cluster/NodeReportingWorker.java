package io.waybill.cluster;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Jobs that record which node executed them, and when. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class NodeReportingWorker implements Worker {
  private static final String NODE = System.getProperty("jboss.node.name");

  /** Pauses briefly between appending two lines to a file that all nodes share. */
  @Action(name = "note", queue = "shift-*")
  public void logStartAndEnd(String file, Attempt attempt) throws IOException {
    appendLine(file, "begin " + attempt.correlationId());
    pauseBriefly();
    appendLine(file, "end " + attempt.correlationId());
  }

  /** Runs until it is cancelled or the file exists. */
  @Action(name = "wait", queue = "shift-*")
  public String waitForFile(String file, Attempt attempt) {
    while (!attempt.isCancelled() && !Files.exists(Path.of(file))) {
      pauseBriefly();
    }
    return NODE;
  }

  /** Like {@link #waitForFile}, and appends the correlation ID to the file when it ends. */
  @Action(name = "wait-and-note", queue = "shift-*")
  public void waitAndLog(String file, Attempt attempt) throws IOException {
    waitForFile(file, attempt);
    appendLine(file, attempt.correlationId());
  }

  private static void appendLine(String file, String line) throws IOException {
    Files.writeString(
        Path.of(file), line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private static void pauseBriefly() {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
  }
}
