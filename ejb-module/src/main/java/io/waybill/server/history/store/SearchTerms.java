package io.waybill.server.history.store;

import io.waybill.JobId;
import io.waybill.JobQuery.Field;
import io.waybill.JobState;
import io.waybill.Property;
import io.waybill.internal.text.Names;
import io.waybill.security.account.SubmitterIds;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobIdGenerator;
import java.util.Collections;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes a job's search terms. Each value has one digest, whatever its field; the field is
 * checked against the row.
 */
public final class SearchTerms {
  /** The term of scheduled jobs, indexed by due time. */
  static final long DUE_TERM = 2;

  public record Term(long term, long timestamp) {}

  private SearchTerms() {}

  public static long computeDigest(String value) {
    return JobIdGenerator.hash(Names.toKey(value)).getMostSignificantBits();
  }

  public static Set<Term> extractTerms(JobRow row) {
    JobState state = row.getJobState();
    String cause = FailureCauseRepository.getCauseId(row);
    if (row.getDecodedHeaders().values().isEmpty()
        && cause == null
        && state != JobState.SCHEDULED) {
      return Set.of();
    }
    Set<Term> terms = new HashSet<>();
    Stream.concat(
            streamSearchableValues(row.getDecodedHeaders()),
            Stream.of(
                row.getDecodedHeaders().getText(InternalProperties.PARENT),
                row.getDecodedHeaders().getText(InternalProperties.PUBLICATION),
                getKind(row),
                cause))
        .filter(Objects::nonNull)
        .forEach(value -> terms.add(new Term(computeDigest(value), row.submittedAt)));
    for (JobId id : row.getDecodedHeaders().dependencyIds()) {
      terms.add(new Term(computeDigest(id.toString()), row.submittedAt));
    }
    if (state == JobState.SCHEDULED) {
      terms.add(new Term(DUE_TERM, row.getAttemptLog().details().dueAt() * 1000));
    }
    return Collections.unmodifiableSet(terms);
  }

  private static @Nullable String getKind(JobRow row) {
    return row.getDecodedHeaders().isBatch() ? "batch" : null;
  }

  private static Stream<String> streamSearchableValues(Headers headers) {
    return Stream.concat(
        Stream.ofNullable(headers.getCorrelationId()),
        headers.getProperties().values().stream().map(String::valueOf));
  }

  /**
   * Returns the value whose digest finds the filter's matches, or null for a filter on the
   * partition key.
   */
  public static @Nullable String getSearchValue(Field field, String filter) {
    return switch (field) {
      case QUEUE, ACTION, SUBMITTER -> null;
      case PROPERTY -> filter.substring(filter.indexOf('=') + 1);
      default -> filter;
    };
  }

  public static boolean matchesFilter(JobRow row, Field field, String filter, boolean readable) {
    Headers headers = row.getDecodedHeaders();
    if (!readable && (field == Field.LABEL || field == Field.PROPERTY)) {
      return false;
    }
    Stream<String> candidates =
        switch (field) {
          case QUEUE -> Stream.of(row.queue);
          case ACTION -> Stream.of(row.action);
          case SUBMITTER -> Stream.of(SubmitterIds.getName(row.submitter));
          case CORRELATION_ID -> Stream.ofNullable(headers.getCorrelationId());
          case LABEL -> Stream.ofNullable(headers.getText(Property.LABEL));
          case PARENT -> Stream.ofNullable(headers.getText(InternalProperties.PARENT));
          case PUBLICATION -> Stream.ofNullable(headers.getText(InternalProperties.PUBLICATION));
          case KIND -> Stream.ofNullable(getKind(row));
          case GROUP -> Stream.ofNullable(headers.getGroupId()).map(JobId::toString);
          case AFTER -> headers.dependencyIds().stream().map(JobId::toString);
          // The parent tells a handler from a job that a handler sent with copied properties.
          case FAILED_JOB ->
              Stream.ofNullable(headers.getText(Property.FAILED_JOB))
                  .filter(id -> id.equals(headers.getText(InternalProperties.PARENT)));
          case CAUSE -> Stream.ofNullable(FailureCauseRepository.getCauseId(row));
          case ANY ->
              Stream.concat(
                  Stream.of(row.id.toString()),
                  readable
                      ? streamSearchableValues(headers)
                      : Stream.ofNullable(headers.getCorrelationId()));
          case PROPERTY ->
              headers.getProperties().entrySet().stream()
                  .filter(property ->
                      !filter.contains("=")
                          || property
                              .getKey()
                              .equalsIgnoreCase(filter.substring(0, filter.indexOf('=')).strip()))
                  .map(property -> String.valueOf(property.getValue()));
        };
    String expected =
        Names.toKey(Objects.requireNonNullElse(getSearchValue(field, filter), filter));
    return candidates.map(Names::toKey).anyMatch(expected::equals);
  }
}
