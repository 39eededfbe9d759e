package io.waybill.web.schedule;

import io.waybill.ScheduleRecord;
import io.waybill.Schedules;
import io.waybill.WaybillException;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.Form;
import io.waybill.web.page.KeyValueField;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Shows one schedule's next runs, and changes, runs, pauses and deletes it. */
@WebServlet("/schedules/*")
public class SchedulePage extends AdminPage {
  private static final long serialVersionUID = 1L;
  private static final List<String> FIELDS =
      List.of("cron", "zone", "queue", "action", "contentType", "missed", "grace", "overlap");

  private static final KeyValueField PROPERTIES = new KeyValueField("property", "=");

  @Inject transient Schedules schedules;

  static void saveSchedule(
      PageContext pageContext,
      Schedules schedules,
      String name,
      Map<String, String> previousSettings) {
    var settings = new HashMap<String, String>();
    FIELDS.forEach(field -> settings.put(field, pageContext.getParameter(field)));
    settings.put(
        "body", pageContext.getTextareaValue("body", previousSettings.getOrDefault("body", "")));
    // The textarea cannot represent every value that the API accepts, so it is parsed only if it
    // was edited.
    if (!pageContext
        .getParameter(PROPERTIES.field())
        .lines()
        .toList()
        .equals(PROPERTIES.formatSettings(previousSettings).lines().toList())) {
      previousSettings.keySet().stream()
          .filter(PROPERTIES::ownsKey)
          .forEach(key -> settings.put(key, ""));
      settings.putAll(PROPERTIES.parseSettings(pageContext));
    }
    pageContext.redirectWithSuccess(buildUrl(schedules.put(name, settings)), "Saved the schedule.");
  }

  private static Form createForm(ScheduleRecord schedule) {
    var values = new HashMap<>(schedule.settings());
    values.put(PROPERTIES.field(), PROPERTIES.formatSettings(schedule.settings()));
    return Form.of(values);
  }

  private static String buildUrl(ScheduleRecord schedule) {
    return PageUrls.buildUrl("schedules/" + schedule.name());
  }

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    ScheduleRecord schedule = schedules.get(pageContext.getPathSegment(0));
    switch (pageContext.getPathSegment(1)) {
      case "" ->
          pageContext.renderTemplate(
              "schedule/schedule", Map.of("schedule", schedule, "form", createForm(schedule)));
      case "delete" ->
          pageContext.renderConfirmation(
              "Delete " + schedule.name(),
              "It will send no more jobs. Those that it has sent stay.",
              buildUrl(schedule));
      default -> throw pageContext.createNotFoundError();
    }
  }

  @Override
  protected void handlePost(PageContext pageContext) throws IOException {
    ScheduleRecord schedule = schedules.get(pageContext.getPathSegment(0));
    String name = schedule.name();
    try {
      switch (pageContext.getPathSegment(1)) {
        case "" -> saveSchedule(pageContext, schedules, name, schedule.settings());
        case "run" ->
            pageContext.redirectWithSuccess(
                PageUrls.buildJobUrl(schedules.runNow(name)), "Sent the schedule's job.");
        case "pause" ->
            pageContext.redirectWithSuccess(
                buildUrl(schedules.pause(name)),
                "Paused. Runs that fall in the pause are not made up.");
        case "resume" ->
            pageContext.redirectWithSuccess(buildUrl(schedules.resume(name)), "Resumed.");
        case "delete" -> {
          schedules.delete(name);
          pageContext.redirectWithSuccess(PageUrls.buildUrl("schedules"), "Deleted " + name + ".");
        }
        default -> throw pageContext.createNotFoundError();
      }
    } catch (WaybillException e) {
      if (!pageContext.getPathSegment(1).isEmpty()) {
        throw e;
      }
      pageContext.renderTemplate(
          "schedule/schedule",
          Map.of("schedule", schedule, "form", Form.fromError(pageContext, e)));
    }
  }
}
