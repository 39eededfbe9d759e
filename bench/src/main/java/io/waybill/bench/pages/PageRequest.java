package io.waybill.bench.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waybill.bench.load.SyntheticHistory;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A page or a kind of search.
 *
 * @param address maps the number of a labelled job to a URL, so that requests can differ
 * @param expectedText text that only a correct response contains
 */
record PageRequest(String name, IntFunction<String> address, String expectedText) {
  private static final String ROWS = "name=\"id\"";

  static List<PageRequest> createAll(
      SyntheticHistory syntheticHistory, String cause, String waitingJob) {
    IntFunction<Instant> time =
        job -> Instant.ofEpochSecond(syntheticHistory.getSentMicros(job) / 1_000_000 + 1);
    return List.of(
        new PageRequest("overview", job -> "", "Queues and subscriptions"),
        new PageRequest("charts", job -> "api/activity", "runP95Ms"),
        new PageRequest("queues", job -> "queues", "archive"),
        new PageRequest("queue", job -> "queues/" + pickQueue(job), "Save the settings"),
        new PageRequest("queue charts", job -> "api/activity?queue=" + pickQueue(job), "runP95Ms"),
        new PageRequest("topics", job -> "topics", "audit@prices"),
        new PageRequest("topic", job -> "topics/prices", "audit@prices"),
        new PageRequest("failures", job -> "failures", "ConnectException"),
        new PageRequest("bulk", job -> "bulk", "Preview"),
        new PageRequest("batches", job -> "batches", "Release now"),
        new PageRequest("workers", job -> "workers", "IdleWorker"),
        new PageRequest("schedules", job -> "schedules", "nightly"),
        new PageRequest("targets", job -> "targets", "Save the target"),
        new PageRequest("connect", job -> "connect?queue=" + pickQueue(job), "curl"),
        new PageRequest(
            "finished job", job -> "jobs/" + syntheticHistory.getJobId(job), "Timeline"),
        new PageRequest("waiting job", job -> "jobs/" + waitingJob, "ahead of it"),
        new PageRequest("newest jobs", job -> "jobs", ROWS),
        new PageRequest(
            "deep page", job -> "jobs?cursor=" + syntheticHistory.getSentMicros(job), ROWS),
        createSearch("state", job -> "state:failed"),
        createSearch("queue", job -> "queue:" + pickQueue(job)),
        createSearch("action", job -> "action:create-" + pickQueue(job)),
        createSearch(
            "submitter",
            job ->
                "submitter:"
                    + SyntheticHistory.SUBMITTERS.get(
                        job / 3 % SyntheticHistory.SUBMITTERS.size())),
        createSearch("time", job -> "until:" + time.apply(job)),
        createSearch(
            "queue, state, time", job -> "queue:orders state:failed until:" + time.apply(job)),
        createSearch("id", job -> syntheticHistory.getJobId(job).toString()),
        createSearch(
            "correlation ID", job -> "correlationId:order-" + SyntheticHistory.getOrderNumber(job)),
        createSearch(
            "label", job -> "label:\"Order " + SyntheticHistory.getOrderNumber(job) + "\""),
        createSearch("property", job -> "property:order=" + SyntheticHistory.getOrderNumber(job)),
        createSearch("plain text", job -> Integer.toString(SyntheticHistory.getOrderNumber(job))),
        createSearch("cause", job -> "cause:" + cause),
        createSearch("common value", job -> "property:region=south until:" + time.apply(job)),
        // The worst case: the value's index returns many jobs, and few of them match.
        new PageRequest(
            "search: common value, rare queue and state",
            job -> toSearchUrl("south queue:archive state:failed until:" + time.apply(job)),
            "States"),
        new PageRequest(
            "search: no match", job -> toSearchUrl("nothing-" + job), "No job matches"));
  }

  private static PageRequest createSearch(String name, IntFunction<String> text) {
    return new PageRequest("search: " + name, job -> toSearchUrl(text.apply(job)), ROWS);
  }

  private static String toSearchUrl(String search) {
    return "jobs?q=" + URLEncoder.encode(search, UTF_8);
  }

  private static String pickQueue(int job) {
    return SyntheticHistory.QUEUES.get(job / 3 % SyntheticHistory.QUEUES.size());
  }
}
