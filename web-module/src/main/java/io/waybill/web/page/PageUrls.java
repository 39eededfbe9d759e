package io.waybill.web.page;

import io.waybill.JobId;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.StringJoiner;

/** Builds the URLs of the admin pages. */
public final class PageUrls {
  /** The overview page's path, which is the prefix of all the others. */
  public static final String ROOT = "/waybill/";

  private PageUrls() {}

  /** Builds a page's URL from alternating parameter names and values. Empty values are omitted. */
  public static String buildUrl(String page, String... namesAndValues) {
    var query = new StringJoiner("&", "?", "").setEmptyValue("");
    for (int i = 0; i < namesAndValues.length; i += 2) {
      if (!namesAndValues[i + 1].isEmpty()) {
        query.add(namesAndValues[i] + "=" + encode(namesAndValues[i + 1]));
      }
    }
    return ROOT + page + query;
  }

  /** A job's page. */
  public static String buildJobUrl(JobId id) {
    return buildUrl("jobs/" + id);
  }

  /** A job group's page. */
  public static String buildJobGroupUrl(JobId id) {
    return buildUrl("job-groups/" + id);
  }

  /** A queue's or subscription's page. */
  public static String buildQueueUrl(String name) {
    return buildUrl("queues/" + encode(name));
  }

  /** A user's page. */
  public static String buildUserUrl(String name) {
    return buildUrl("users/" + encode(name));
  }

  /** A group's page. */
  public static String buildGroupUrl(String name) {
    return buildUrl("groups/" + encode(name));
  }

  /** A topic's page. */
  public static String buildTopicUrl(String name) {
    return buildUrl("topics/" + encode(name));
  }

  /**
   * Builds the URL of a search for {@code value} in {@code field}. An empty {@code state} means any
   * state.
   */
  public static String buildSearchUrl(String field, String value, String state) {
    String quoted = value.matches("[^\\s\"]+") ? value : '"' + value.replace("\"", "\"\"") + '"';
    return buildUrl("jobs", "q", field + ":" + quoted, "state", state);
  }

  /**
   * Returns {@code url} if it is an admin page, otherwise the overview, to prevent open redirects.
   */
  public static String toLocalUrl(String url) {
    return url.matches(ROOT + "(?:[\\w%@-][\\w%@.-]*+/?)*+(?:\\?[!-~]*+)?") ? url : ROOT;
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8)
        .replace("+", "%20")
        .replace("%3A", ":")
        .replace("%40", "@");
  }
}
