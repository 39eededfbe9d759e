package io.waybill.web.job;

import io.waybill.Body;
import io.waybill.SignalRecord;
import io.waybill.StepRecord;
import io.waybill.internal.text.Strings;
import io.waybill.server.job.group.JobRelations;
import io.waybill.web.page.DisplayFormat;
import io.waybill.web.page.Form;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The steps, signals and relations that a job's page shows. */
public record JobWorkflow(
    List<StepRecord> steps,
    List<SignalRecord> signals,
    JobRelations relations,
    DependencyGraph graph) {
  /** How many of the latest steps, and of the latest signals, the page shows by default. */
  public static final int MAX_ROWS = 50;

  private static final int MAX_EXCERPT_LENGTH = 300;

  /** Returns the last {@link #MAX_ROWS} of {@code rows}, or all of them if {@code showAll}. */
  public static <T> List<T> selectRows(List<T> rows, boolean showAll) {
    return showAll ? rows : rows.subList(Math.max(0, rows.size() - MAX_ROWS), rows.size());
  }

  /** Returns the start of a step's result or a signal's body; empty if there is none to show. */
  public static String formatExcerpt(@Nullable Body body) {
    if (body == null || body.size() == 0) {
      return "";
    }
    return Preview.ofBody(() -> body) instanceof Preview.TextContent content
        ? Strings.truncate(content.text(), MAX_EXCERPT_LENGTH)
        : DisplayFormat.formatSize(body.size()) + " of binary data";
  }

  /** Returns the CSS class that gives a step's state its colour. */
  public static String getStateClass(StepRecord step) {
    return step.state() == StepRecord.State.TIMED_OUT ? "warning" : step.state().toString();
  }

  /** Returns the steps that the worker's own code named, without handler registrations. */
  public List<StepRecord> listNamedSteps() {
    return steps.stream().filter(step -> step.kind() != StepRecord.Kind.HANDLER).toList();
  }

  /** Returns the registrations by {@link io.waybill.Attempt#onFailure}, in execution order. */
  public List<StepRecord> listHandlerSteps() {
    return steps.reversed().stream()
        .filter(step -> step.kind() == StepRecord.Kind.HANDLER)
        .toList();
  }

  /** Returns the name of the signal that the job waits for, or an empty string. */
  public String findAwaitedSignal() {
    return steps.reversed().stream()
        .filter(step -> step.kind() == StepRecord.Kind.SIGNAL)
        .filter(step -> step.state() == StepRecord.State.WAITING)
        .map(StepRecord::name)
        .findFirst()
        .orElse("");
  }

  /** Whether the worker has registered handlers, and a failure has sent handlers. */
  public boolean isCompensated() {
    return !listHandlerSteps().isEmpty() && !relations.sentHandlers().isEmpty();
  }

  /** Whether a failure handler that the job has sent can still change its state. */
  public boolean hasUnfinishedHandler() {
    return relations.sentHandlers().stream().anyMatch(handler -> !handler.state().isFinished());
  }

  /** Creates the signal form, with the name of the awaited signal. */
  public Form createSignalForm() {
    return Form.of(Map.of("name", findAwaitedSignal()));
  }
}
