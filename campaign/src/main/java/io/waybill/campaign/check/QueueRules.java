package io.waybill.campaign.check;

import static java.lang.Integer.parseInt;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;

/**
 * What the checker requires of a queue in addition to its delivery guarantee. A count or period of
 * 0 turns its rule off. A job's key is its number modulo the key count.
 *
 * @param orderKeyCount a job starts only after the earlier jobs of its key have ended
 * @param fairnessKeyCount one job of each key runs at a time
 * @param steps the transactional steps, each of which writes one row for each job
 * @param failurePeriod the jobs whose numbers are multiples of it must end as failed
 * @param handlerPeriod the queue gets only the jobs whose numbers are multiples of it
 * @param isJoin the queue gets one job for each send, under the number of the send's first job
 */
record QueueRules(
    int orderKeyCount,
    int fairnessKeyCount,
    List<String> steps,
    int failurePeriod,
    int handlerPeriod,
    boolean isJoin) {

  /** Parses fields of the form {@code name=value}. */
  static QueueRules parse(List<String> fields) {
    Map<String, String> values =
        fields.stream()
            .map(field -> field.split("=", 2))
            .collect(toMap(pair -> pair[0], pair -> pair[1]));
    return new QueueRules(
        parseInt(values.getOrDefault("orderKeys", "0")),
        parseInt(values.getOrDefault("fairnessKeys", "0")),
        values.containsKey("steps") ? List.of(values.get("steps").split(",", -1)) : List.of(),
        parseInt(values.getOrDefault("failurePeriod", "0")),
        parseInt(values.getOrDefault("handlerPeriod", "0")),
        Boolean.parseBoolean(values.get("join")));
  }

  boolean mustFail(int job) {
    return failurePeriod > 0 && job % failurePeriod == 0;
  }

  /** Whether {@code job}, of a send that starts at {@code firstJob}, results in a job here. */
  boolean receivesJob(int job, int firstJob) {
    return isJoin ? job == firstJob : handlerPeriod == 0 || job % handlerPeriod == 0;
  }
}
