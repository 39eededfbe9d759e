package io.waybill.backlog;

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
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Logs each attempt to a file, so that a test does not depend on the history for their order. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class BacklogWorker implements Worker {
  static final String LOG_FILE = "logFile";
  static final String FAILURE_COUNT = "failureCount";

  /** Appends {@code CORRELATION_ID#ATTEMPT}, and fails the first {@code failureCount} attempts. */
  @Action(name = "log", queue = "backlog-*")
  public void logAttempt(Attempt attempt) throws IOException {
    Files.writeString(
        Path.of((String) attempt.properties().get(LOG_FILE)),
        attempt.correlationId() + "#" + attempt.number() + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
    if (attempt.properties().get(FAILURE_COUNT) instanceof Integer failureCount
        && attempt.number() <= failureCount) {
      throw new IllegalStateException("failureCount is " + failureCount);
    }
  }
}
