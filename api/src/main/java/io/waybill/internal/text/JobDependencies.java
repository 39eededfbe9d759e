package io.waybill.internal.text;

import io.waybill.JobId;
import io.waybill.Limits;
import io.waybill.Property;
import io.waybill.WaybillException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses {@link Property#AFTER}: job ids separated by commas. */
public final class JobDependencies {
  // Brackets and quotes remain when a client prints a list or a JSON array into the property.
  private static final Pattern SEPARATORS = Pattern.compile("[\\s\\h,;\\[\\]\"']+");

  private JobDependencies() {}

  /** The distinct ids in the property value, in order; empty if the value is null or blank. */
  public static List<JobId> parseIds(@Nullable Object value) {
    return parseIds(value, Property.AFTER);
  }

  /** Like {@link #parseIds(Object)}, with the field name that an error reports. */
  public static List<JobId> parseIds(@Nullable Object value, String field) {
    if (value == null) {
      return List.of();
    }
    try {
      List<JobId> ids =
          SEPARATORS
              .splitAsStream(value.toString())
              .filter(id -> !id.isEmpty())
              .map(JobId::parse)
              .distinct()
              .toList();
      if (ids.size() > Limits.DEPENDENCIES_PER_JOB) {
        throw WaybillException.tooLarge(
            "%d job ids exceed the limit of %d dependencies per job",
            ids.size(), Limits.DEPENDENCIES_PER_JOB);
      }
      return ids;
    } catch (WaybillException e) {
      throw e.inField(field);
    }
  }
}
