package io.waybill.web.topic;

import io.waybill.Queues;
import io.waybill.WaybillException;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.DisplayFormat;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import io.waybill.web.queue.QueuesPage;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Map;

/** Shows a topic's subscriptions, adds one, and deletes the topic. */
@WebServlet("/topics/*")
public class TopicPage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Inject transient Queues queues;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    Topic topic = Topic.getByName(pageContext.getPathSegment(0), queues);
    switch (pageContext.getPathSegment(1)) {
      case "" ->
          pageContext.renderTemplate(
              "topic/topic", Map.of("topic", topic, "form", Form.of(Map.of())));
      case "delete" ->
          pageContext.renderConfirmation(
              "Delete " + topic.name(),
              "This removes "
                  + DisplayFormat.formatCount(topic.subscriptions().size(), "subscription")
                  + " and cancels "
                  + DisplayFormat.formatCount(topic.getLag(), "unfinished job")
                  + ". The history stays.",
              PageUrls.buildTopicUrl(topic.name()));
      default -> throw pageContext.createNotFoundError();
    }
  }

  @Override
  protected void handlePost(PageContext pageContext) throws IOException {
    Topic topic = Topic.getByName(pageContext.getPathSegment(0), queues);
    switch (pageContext.getPathSegment(1)) {
      case "" -> createSubscription(pageContext, topic);
      case "delete" -> {
        queues.deleteTopic(topic.name());
        pageContext.redirectWithSuccess(
            PageUrls.buildUrl("topics"), "Deleted " + topic.name() + ".");
      }
      default -> throw pageContext.createNotFoundError();
    }
  }

  private void createSubscription(PageContext pageContext, Topic topic) throws IOException {
    try {
      QueuesPage.createQueue(
          pageContext, queues, QueuesPage.parseNewName(pageContext) + "@" + topic.name());
    } catch (WaybillException e) {
      pageContext.renderTemplate(
          "topic/topic", Map.of("topic", topic, "form", Form.fromError(pageContext, e)));
    }
  }
}
