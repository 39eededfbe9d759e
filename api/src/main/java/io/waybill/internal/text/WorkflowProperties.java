package io.waybill.internal.text;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.JobState;
import io.waybill.Outcome;
import io.waybill.Property;
import io.waybill.Setting;
import io.waybill.WaybillException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the properties of job groups, dependencies and failure handlers. Only {@link
 * #checkProperties} and {@link #parseHandlers} reject a value, since a stored job may use one of
 * the names for a property of its own.
 */
public final class WorkflowProperties {
  private static final List<String> PROPERTIES_REJECTED_ON_HANDLERS =
      List.of(
          Property.AFTER,
          Property.IDEMPOTENCY_KEY,
          Property.UNIQUE_KEY,
          Property.DEBOUNCE,
          Property.ON_FAILURE);

  private WorkflowProperties() {}

  /** Validates the properties of a new send. */
  public static void checkProperties(Map<String, Object> properties) {
    if (properties.containsKey(Property.AFTER) && !getText(properties, Property.WHEN).isEmpty()) {
      Job.When.parse(getText(properties, Property.WHEN));
    }
    String group = getText(properties, Property.JOB_GROUP);
    if (!group.isEmpty() && !JobId.isValid(group)) {
      throw WaybillException.invalid("\"%s\" is not a job group id, which is a UUID", group)
          .inField(Property.JOB_GROUP);
    }
    String seal = getText(properties, Property.SEAL_JOB_GROUP);
    try {
      if (!seal.isEmpty() && Setting.flag(seal) && group.isEmpty()) {
        throw WaybillException.invalid("it requires the property %s", Property.JOB_GROUP);
      }
    } catch (WaybillException e) {
      throw e.inField(Property.SEAL_JOB_GROUP);
    }
  }

  /** Returns the outcome that the job's dependencies must have. */
  public static Job.When getWhen(Map<String, Object> properties) {
    String text = getText(properties, Property.WHEN);
    try {
      return text.isEmpty() ? Job.When.SUCCEEDED : Job.When.parse(text);
    } catch (WaybillException _) {
      return Job.When.SUCCEEDED;
    }
  }

  /** Returns the id of the job's group, or null. */
  public static @Nullable JobId findGroupId(Map<String, Object> properties) {
    return findId(properties, Property.JOB_GROUP);
  }

  /** Whether the job seals its group. */
  public static boolean sealsGroup(Map<String, Object> properties) {
    String text = getText(properties, Property.SEAL_JOB_GROUP);
    try {
      return !text.isEmpty() && Setting.flag(text);
    } catch (WaybillException _) {
      return false;
    }
  }

  /** Returns the handlers that {@link Property#ON_FAILURE} names, and then those of the job. */
  public static List<Job> listHandlers(Job job) {
    if (!job.properties().containsKey(Property.ON_FAILURE)) {
      return job.failureHandlers();
    }
    List<Job> handlers = parseHandlers(getText(job.properties(), Property.ON_FAILURE));
    handlers.addAll(job.failureHandlers());
    return handlers;
  }

  /** Parses {@link Property#ON_FAILURE} into jobs without a body. */
  public static List<Job> parseHandlers(String text) {
    List<Job> handlers = new ArrayList<>();
    for (String entry : Strings.normalizeSpaces(text).split(",", -1)) {
      if (!entry.isBlank()) {
        String[] parts = entry.split(":", 2);
        try {
          handlers.add(
              Job.of(Names.requireValid(parts[0]), parts.length == 1 ? "" : parts[1], null));
        } catch (WaybillException e) {
          throw e.inField(Property.ON_FAILURE);
        }
      }
    }
    return handlers;
  }

  /** Rejects the options that could drop a handler, or change the order of a job's handlers. */
  public static void checkHandler(Job handler) {
    for (String name : PROPERTIES_REJECTED_ON_HANDLERS) {
      if (!getText(handler.properties(), name).isEmpty()
          || (name.equals(Property.ON_FAILURE) && !handler.failureHandlers().isEmpty())) {
        throw WaybillException.invalid("a failure handler cannot have the option %s", name)
            .inField(Property.ON_FAILURE);
      }
    }
  }

  /** Returns a handler's {@code properties} with those that describe its cause. */
  public static Map<String, Object> addFailureCause(
      Map<String, Object> properties, JobId failedJob, JobState state, String error) {
    var values = new HashMap<>(properties);
    values.put(Property.FAILED_JOB, failedJob.toString());
    values.put(Property.FAILED_STATE, state.toString());
    values.put(Property.FAILED_ERROR, error);
    return values;
  }

  /** Returns the outcome that {@link #addFailureCause} described, or null. */
  public static @Nullable Outcome findFailureCause(Map<String, Object> properties) {
    JobId id = findId(properties, Property.FAILED_JOB);
    if (id == null) {
      return null;
    }
    return switch (getText(properties, Property.FAILED_STATE)) {
      case "expired" -> new Outcome.Expired(id);
      case "interrupted" -> new Outcome.Interrupted(id);
      default -> new Outcome.Failed(id, getText(properties, Property.FAILED_ERROR));
    };
  }

  private static @Nullable JobId findId(Map<String, Object> properties, String name) {
    return properties.get(name) instanceof String text && JobId.isValid(text)
        ? JobId.parse(text)
        : null;
  }

  private static String getText(Map<String, Object> properties, String name) {
    return Objects.toString(properties.get(name), "").strip();
  }
}
