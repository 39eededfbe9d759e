package io.waybill.campaign.check;

import static java.lang.Integer.parseInt;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Compares the senders' results with the workers' logs and the history. */
public final class Checker {
  /** The sender that writes a row of its own, under its first job's number, with each send. */
  public static final String TRANSACTIONAL_SENDER = "facade-transaction";

  private final CheckReport report = new CheckReport();
  private final Map<String, QueueLog> queueLogs = new LinkedHashMap<>();
  private final JobCounters senderRowCounts = new JobCounters();
  private final BitSet expectedSenderRows = new BitSet();
  private final Timeline timeline = new Timeline(report);
  private final StartConditions startConditions = new StartConditions(report);
  private final JobCounters sendEnds = new JobCounters();

  private Checker() {}

  /** Checks a directory of {@link TrialLogs}. */
  public static CheckReport check(Path directory) throws IOException {
    return new Checker().checkLogs(directory);
  }

  private CheckReport checkLogs(Path directory) throws IOException {
    TrialLogs.QUEUES.readLines(directory, fields -> queueLogs.put(fields[0], new QueueLog(fields)));
    TrialLogs.SENT.readLines(directory, this::recordAccepted);
    TrialLogs.HISTORY.readLines(
        directory, fields -> getQueueLog(fields[0]).addRow(parseInt(fields[1]), fields[2]));
    TrialLogs.WORK.readLines(directory, this::replayWorkEvent);
    TrialLogs.EFFECTS.readLines(
        directory, fields -> getEffectCounters(fields[0]).increment(parseInt(fields[1])));
    TrialLogs.SENT.readLines(directory, this::resolveSend);
    TrialLogs.COUNTS.readLines(directory, this::checkCount);
    TrialLogs.DOUBTS.readLines(
        directory, fields -> report.addViolation(Violation.IN_DOUBT, String.join(" ", fields)));
    queueLogs.values().forEach(queueLog -> queueLog.verify(report));
    senderRowCounts.getJobs().stream()
        .filter(job -> !expectedSenderRows.get(job))
        .forEach(
            job -> report.addViolation(Violation.UNEXPECTED, "the sender's row of job " + job));
    timeline.verify();
    return report;
  }

  private record Send(String destination, int first, int end, SendResult result, String sender) {
    static Send of(String[] fields) {
      int first = parseInt(fields[1]);
      return new Send(
          fields[0], first, first + parseInt(fields[2]), SendResult.valueOf(fields[3]), fields[4]);
    }

    /** Returns the jobs that it creates on a queue, directly or through other jobs. */
    IntStream listJobs(QueueLog queueLog) {
      return IntStream.range(first, end).filter(job -> queueLog.rules.receivesJob(job, first));
    }
  }

  private void recordAccepted(String[] fields) {
    Send send = Send.of(fields);
    String result = send.result.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    report.addCount("jobs sent: " + result, send.end - send.first);
    sendEnds.setValue(send.first, send.end);
    if (send.result == SendResult.ACCEPTED) {
      findDestinationLogs(send)
          .forEach(queueLog -> send.listJobs(queueLog).forEach(queueLog.accepted::set));
    }
  }

  private void replayWorkEvent(String[] fields) {
    switch (fields[0]) {
      case "crash" -> {
        timeline.recordCrash(parseInt(fields[1]));
        startConditions.setCrashed(true);
      }
      case "back" -> {
        timeline.recordRecovery();
        startConditions.setCrashed(false);
      }
      default -> replayJobEvent(getQueueLog(fields[1]), parseInt(fields[2]), fields);
    }
  }

  private void replayJobEvent(QueueLog queueLog, int job, String[] fields) {
    switch (fields[0]) {
      case "start" -> {
        timeline.recordStart(queueLog, job);
        startConditions.checkStart(queueLog, job);
      }
      case "end" -> {
        queueLog.ended.set(job);
        startConditions.recordEnd(queueLog, job);
      }
      case "due" ->
          startConditions.checkDueTime(
              queueLog, job, Long.parseLong(fields[3]), Long.parseLong(fields[4]));
      case "join" ->
          startConditions.checkJoin(
              queueLog, getQueueLog(queueLog.source), job, sendEnds.getValue(job));
      default ->
          throw new IllegalArgumentException(
              "Invalid line in the work log: " + String.join(" ", fields));
    }
  }

  private JobCounters getEffectCounters(String author) {
    if (author.equals("sender")) {
      return senderRowCounts;
    }
    String[] queueAndStep = author.split(":", 2);
    QueueLog queueLog = getQueueLog(queueAndStep[0]);
    return queueAndStep.length == 1 ? queueLog.effects : queueLog.getStepEffects(queueAndStep[1]);
  }

  /** Determines whether a send took effect. An interrupted send did if it left any trace. */
  private void resolveSend(String[] fields) {
    Send send = Send.of(fields);
    List<QueueLog> destinations = findDestinationLogs(send);
    boolean withRow = send.sender.equals(TRANSACTIONAL_SENDER);
    int rows = withRow ? senderRowCounts.getValue(send.first) : 0;
    long traces =
        destinations.stream()
            .mapToLong(destinationLog ->
                send.listJobs(destinationLog).filter(destinationLog::hasTraceOf).count())
            .sum();
    boolean committedUnconfirmed = send.result == SendResult.UNKNOWN && traces + rows > 0;
    if (send.result != SendResult.ACCEPTED && !committedUnconfirmed) {
      return;
    }
    destinations.forEach(queueLog -> send.listJobs(queueLog).forEach(queueLog.expected::set));
    long jobCount =
        destinations.stream().mapToLong(queueLog -> send.listJobs(queueLog).count()).sum();
    if (committedUnconfirmed && traces < jobCount) {
      report.addViolation(Violation.PARTIAL_SEND, String.join(" ", fields));
    }
    if (withRow) {
      expectedSenderRows.set(send.first);
      if (rows != 1) {
        report.addViolation(
            rows == 0 ? Violation.PARTIAL_SEND : Violation.DUPLICATED,
            "the sender's row of job " + send.first);
      }
    }
  }

  private void checkCount(String[] fields) {
    int rows = getQueueLog(fields[0]).getJobsInState(fields[1]).cardinality();
    if (rows != parseInt(fields[2])) {
      report.addViolation(
          Violation.HISTORY_MISMATCH,
          "%s counts %s %s, and lists %d".formatted(fields[0], fields[2], fields[1], rows));
    }
  }

  private List<QueueLog> findDestinationLogs(Send send) {
    return queueLogs.values().stream()
        .filter(destinationLog -> destinationLog.source.equals(send.destination))
        .toList();
  }

  private QueueLog getQueueLog(String queue) {
    return Objects.requireNonNull(queueLogs.get(queue), queue);
  }
}
