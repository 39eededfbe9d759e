package io.waybill.limits;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.io.IOException;
import java.util.Arrays;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Produces more output than the history stores. Each job's body is the amount. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class OversizedOutputWorker implements Worker {
  @Action(name = "long-lines", queue = "wordy")
  public void logLongLines(Integer characters, Attempt attempt) {
    String text = "x".repeat(characters);
    attempt.log(text);
    attempt.progress(1, text);
    throw attempt.giveUp(text);
  }

  @Action(name = "many-lines", queue = "wordy")
  public void logManyLines(Integer lines, Attempt attempt) {
    for (int line = 1; line <= lines; line++) {
      attempt.log("line " + line);
    }
  }

  @Action(name = "fail", queue = "wordy")
  public void failWithLongTrace(Integer traceCharacters) throws IOException {
    var trace = new StackTraceElement[20];
    Arrays.fill(
        trace, new StackTraceElement("Deep", "m".repeat(traceCharacters / trace.length), null, 1));
    var failure = new IOException("again");
    failure.setStackTrace(trace);
    throw failure;
  }

  /** The body is the number of steps, and the size of each result. */
  @Action(name = "steps", queue = "wordy")
  public void runSteps(int[] countAndBytes, Attempt attempt) {
    for (int index = 0; index < countAndBytes[0]; index++) {
      attempt.runStep("step " + index, byte[].class, () -> new byte[countAndBytes[1]]);
    }
  }
}
