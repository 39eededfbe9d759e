package io.waybill.web.send;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Property;
import io.waybill.Setting;
import io.waybill.WaybillException;
import io.waybill.internal.text.Durations;
import io.waybill.internal.text.JobDependencies;
import io.waybill.web.http.InstantParser;
import io.waybill.web.http.ParameterParser;
import java.time.Clock;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options of a send, with the names used in query parameters, bulk sends and the send form. */
enum SendOption {
  CORRELATION_ID("correlationId"),
  PRIORITY("priority"),
  TIME_TO_LIVE("ttl"),
  DELAY("delay"),
  RUN_AT("runAt"),
  LABEL("label"),
  ORDER_KEY("orderKey"),
  FAIRNESS_KEY("fairnessKey"),
  UNIQUE_KEY("uniqueKey"),
  DEBOUNCE("debounce"),
  AFTER("after"),
  WHEN("when"),
  JOB_GROUP("jobGroup"),
  ON_FAILURE("onFailure"),
  LATE_NOTICE_TO("lateNoticeTo"),
  EXPIRY_NOTICE("expiryNotice"),
  IDEMPOTENCY_KEY("idempotencyKey");

  final String key;

  SendOption(String key) {
    this.key = key;
  }

  static SendOption fromKey(String key) {
    return Arrays.stream(values())
        .filter(option -> option.key.equals(key))
        .findAny()
        .orElseThrow(() ->
            WaybillException.invalid(
                "\"%s\" is not an option; use one of %s",
                key, Arrays.stream(values()).map(option -> option.key).toList()));
  }

  /** Returns {@code baseJob} with every option that has a value applied. */
  static Job applyAll(Job baseJob, Map<SendOption, @Nullable String> optionValues, Clock clock) {
    if (ParameterParser.stripToNull(optionValues.get(DELAY)) != null
        && ParameterParser.stripToNull(optionValues.get(RUN_AT)) != null) {
      throw WaybillException.invalid("give either a delay or a time, not both").inField(RUN_AT.key);
    }
    Job job = baseJob;
    for (SendOption option : values()) {
      Job currentJob = job;
      job =
          ParameterParser.parseOptional(
                  option.key,
                  optionValues.get(option),
                  text -> option.applyOption(currentJob, text, clock))
              .orElse(job);
    }
    return job;
  }

  private static Job addDependencies(Job job, String ids) {
    Job dependent = job;
    for (JobId id : JobDependencies.parseIds(ids, AFTER.key)) {
      dependent = dependent.after(id);
    }
    return dependent;
  }

  private Job applyOption(Job job, String text, Clock clock) {
    return switch (this) {
      case CORRELATION_ID -> job.withCorrelationId(text);
      case PRIORITY -> job.withPriority(ParameterParser.parseInt(text));
      case TIME_TO_LIVE -> job.withTimeToLive(Durations.parse(text));
      case DELAY -> job.withDelay(Durations.parse(text));
      case RUN_AT -> job.withRunAt(InstantParser.parse(text, clock));
      case LABEL -> job.withLabel(text);
      case ORDER_KEY -> job.withOrderKey(text);
      case FAIRNESS_KEY -> job.withFairnessKey(text);
      case UNIQUE_KEY -> job.withUniqueKey(text);
      case DEBOUNCE -> job.withDebounce(Durations.parse(text));
      case AFTER -> addDependencies(job, text);
      case WHEN -> {
        if (!job.properties().containsKey(Property.AFTER)) {
          throw WaybillException.invalid("it requires the option after");
        }
        yield job.when(Job.When.parse(text));
      }
      case JOB_GROUP -> job.withProperty(Property.JOB_GROUP, text);
      case ON_FAILURE -> job.withProperty(Property.ON_FAILURE, text);
      case LATE_NOTICE_TO -> job.withLateNoticeTo(text);
      case EXPIRY_NOTICE -> Setting.flag(text) ? job : job.withoutExpiryNotice();
      case IDEMPOTENCY_KEY -> job.withIdempotencyKey(text);
    };
  }
}
