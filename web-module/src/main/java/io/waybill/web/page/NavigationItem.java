package io.waybill.web.page;

import io.waybill.Right;
import io.waybill.server.security.caller.Caller;
import java.util.List;
import java.util.function.Predicate;

/**
 * A navigation link. A page passes its item's key to the layout, and is served at that path.
 *
 * @param key the page's path, or {@code overview}
 */
public record NavigationItem(String key, String label, Predicate<Caller> visibleTo) {
  /** Creates an item for users who may view at least one queue. */
  NavigationItem(String key, String label) {
    this(key, label, caller -> caller.hasRightOnAny(Right.VIEW));
  }

  /** Links under one heading. */
  public record Group(String heading, List<NavigationItem> items) {
    /** Returns the items that {@code viewer} may use. */
    public List<NavigationItem> getVisibleItems(Caller viewer) {
      return items.stream().filter(item -> item.visibleTo.test(viewer)).toList();
    }
  }

  /** The whole navigation, in order. */
  public static final List<Group> GROUPS =
      List.of(
          new Group(
              "Watch",
              List.of(
                  new NavigationItem("overview", "Overview", anyCaller -> true),
                  new NavigationItem("jobs", "Jobs", anyCaller -> true),
                  new NavigationItem("failures", "Failures"),
                  new NavigationItem("bulk", "Bulk"),
                  new NavigationItem("workers", "Workers"))),
          new Group(
              "Route",
              List.of(
                  new NavigationItem("queues", "Queues"),
                  new NavigationItem("topics", "Topics"),
                  new NavigationItem("batches", "Batches"),
                  new NavigationItem("schedules", "Schedules"),
                  new NavigationItem("targets", "Targets", Caller::isAdministrator))),
          new Group(
              "Server",
              List.of(
                  new NavigationItem("connect", "Connect"),
                  new NavigationItem("users", "Users", Caller::isAdministrator),
                  new NavigationItem("groups", "Groups", Caller::isAdministrator),
                  new NavigationItem("audit", "Audit trail", Caller::isAdministrator),
                  new NavigationItem("account", "Account", anyCaller -> true))));

  /** Returns the link's URL. */
  public String getUrl() {
    return PageUrls.buildUrl(key.equals("overview") ? "" : key);
  }
}
