package io.waybill.web.monitor;

import io.waybill.server.facade.ParkedEventsBean;
import io.waybill.server.facade.ParkedEventsBean.ParkedEventResult;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Lists, replays and discards the ledger events that the history rejected. */
@WebServlet("/parked-events/*")
public class ParkedEventsPage extends AdminPage {
  private static final long serialVersionUID = 1L;
  private static final String PAGE_URL = PageUrls.buildUrl("parked-events");

  @Inject transient ParkedEventsBean parkedEvents;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    switch (pageContext.getPathSegment(0)) {
      case "" ->
          pageContext.renderTemplate("monitor/parked", Map.of("list", parkedEvents.listEvents()));
      case "discard" -> {
        pageContext.getCaller().requireAdministrator();
        pageContext.renderConfirmation(
            isForAll(pageContext) ? "Discard all events" : "Discard the event",
            "The history will never show what a discarded event recorded. The job itself is not affected.",
            PAGE_URL);
      }
      default -> throw pageContext.createNotFoundError();
    }
  }

  @Override
  protected void handlePost(PageContext pageContext) {
    List<String> ids = pageContext.getParameterValues("id");
    switch (pageContext.getPathSegment(0)) {
      case "replay" ->
          showResult(
              pageContext, "Replayed", parkedEvents.replayEvents(ids, isForAll(pageContext)));
      case "discard" ->
          showResult(
              pageContext, "Discarded", parkedEvents.discardEvents(ids, isForAll(pageContext)));
      default -> throw pageContext.createNotFoundError();
    }
  }

  private static boolean isForAll(PageContext pageContext) {
    return pageContext.getParameter("all").equals("true");
  }

  private static void showResult(PageContext pageContext, String verb, ParkedEventResult result) {
    pageContext.redirectWithSuccess(
        PAGE_URL, "%s: %d. Parked now: %d.".formatted(verb, result.count(), result.remaining()));
  }
}
