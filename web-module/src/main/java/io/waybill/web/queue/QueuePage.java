package io.waybill.web.queue;

import io.waybill.Batches;
import io.waybill.QueueRecord;
import io.waybill.Queues;
import io.waybill.Setting;
import io.waybill.WaybillException;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.DisplayFormat;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Shows, configures, pauses and deletes one queue or subscription. */
@WebServlet("/queues/*")
public class QueuePage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Inject transient Queues queues;
  @Inject transient Batches batches;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    QueueRecord queue = queues.get(pageContext.getPathSegment(0));
    switch (pageContext.getPathSegment(1)) {
      case "" -> renderPage(pageContext, queue, Form.of(queue.settings().asText()));
      case "delete" ->
          pageContext.renderConfirmation(
              "Delete " + queue.name(),
              "This cancels "
                  + DisplayFormat.formatCount(queue.lag(), "unfinished job")
                  + ". The history stays.",
              PageUrls.buildQueueUrl(queue.name()));
      default -> throw pageContext.createNotFoundError();
    }
  }

  private static void renderPage(PageContext pageContext, QueueRecord queue, Form form)
      throws IOException {
    pageContext.renderTemplate(
        "queue/queue",
        Map.of("queue", queue, "settings", listEditableSettings(queue), "form", form));
  }

  @Override
  protected void handlePost(PageContext pageContext) throws IOException {
    QueueRecord queue = queues.get(pageContext.getPathSegment(0));
    String name = queue.name();
    switch (pageContext.getPathSegment(1)) {
      case "" -> saveSettings(pageContext, queue);
      case "pause" ->
          pageContext.redirectWithSuccess(
              PageUrls.buildQueueUrl(name),
              "Paused " + queues.pause(name).name() + ". Running jobs will finish.");
      case "release" ->
          pageContext.redirectWithSuccess(
              PageUrls.buildQueueUrl(name),
              batches.release(name).isEmpty()
                  ? "Nothing was collected."
                  : "Released the collected jobs.");
      case "resume" ->
          pageContext.redirectWithSuccess(
              PageUrls.buildQueueUrl(name), "Resumed " + queues.resume(name).name() + ".");
      case "delete" -> {
        queues.delete(name);
        pageContext.redirectWithSuccess(
            queue.topic() == null
                ? PageUrls.buildUrl("queues")
                : PageUrls.buildTopicUrl(queue.topic()),
            "Deleted " + name + ".");
      }
      default -> throw pageContext.createNotFoundError();
    }
  }

  private void saveSettings(PageContext pageContext, QueueRecord queue) throws IOException {
    var submittedSettings = new HashMap<String, String>();
    for (Setting setting : listEditableSettings(queue)) {
      String value = pageContext.getParameter(setting.key());
      // A browser omits an unchecked checkbox, and a blank value would mean the default.
      submittedSettings.put(
          setting.key(), setting.type() == Setting.Type.FLAG && value.isEmpty() ? "false" : value);
    }
    // The form repeats every value; an unchanged concurrency must follow the default of pull.
    submittedSettings.remove(Setting.CONCURRENCY.key(), queue.settings().text(Setting.CONCURRENCY));
    try {
      queues.put(queue.name(), submittedSettings);
      pageContext.redirectWithSuccess(PageUrls.buildQueueUrl(queue.name()), "Saved the settings.");
    } catch (WaybillException e) {
      renderPage(pageContext, queue, Form.fromError(pageContext, e));
    }
  }

  private static List<Setting> listEditableSettings(QueueRecord queue) {
    return Arrays.stream(Setting.values())
        .filter(setting -> setting != Setting.SELECTOR || queue.topic() != null)
        .toList();
  }
}
