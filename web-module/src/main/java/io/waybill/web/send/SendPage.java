package io.waybill.web.send;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.Right;
import io.waybill.Waybill;
import io.waybill.WaybillException;
import io.waybill.web.http.ParameterParser;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends a manually entered job to {@code ?queue=}, or publishes it to {@code ?topic=}. */
@WebServlet("/send")
public class SendPage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Inject transient Waybill waybill;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    renderPage(
        pageContext,
        Form.of(
            Map.of(
                "action",
                "echo",
                "contentType",
                "application/json",
                "body",
                "{\"hello\": \"world\"}")));
  }

  private static void renderPage(PageContext pageContext, Form form) throws IOException {
    pageContext.getCaller().requireRight(Right.SEND, getDestination(pageContext));
    pageContext.renderTemplate(
        "send/send",
        Map.of(
            "destination",
            getDestination(pageContext),
            "topic",
            isTopic(pageContext),
            "form",
            form));
  }

  @Override
  protected void handlePost(PageContext pageContext) throws IOException {
    try {
      Job job = parseJob(pageContext);
      if (isTopic(pageContext)) {
        pageContext.redirectWithSuccess(
            PageUrls.buildSearchUrl("publication", waybill.publish(job).toString(), ""),
            "Published. Each matching subscription gets a job.");
      } else {
        pageContext.redirectWithSuccess(PageUrls.buildJobUrl(waybill.send(job)), "Sent the job.");
      }
    } catch (WaybillException e) {
      renderPage(pageContext, Form.fromError(pageContext, e));
    }
  }

  private static Job parseJob(PageContext pageContext) {
    var optionValues = new EnumMap<SendOption, @Nullable String>(SendOption.class);
    for (SendOption option : SendOption.values()) {
      optionValues.put(option, pageContext.getParameter(option.key));
    }
    String text = pageContext.getTextareaValue("body", "");
    Body body =
        text.isEmpty()
            ? Body.NONE
            : Body.text(text, ParameterParser.stripToNull(pageContext.getParameter("contentType")));
    Job job =
        SendOption.applyAll(
            Job.of(getDestination(pageContext), pageContext.getParameter("action"), body),
            optionValues,
            pageContext.getClock());
    return TypedPropertyParser.addProperties(
        job, pageContext.getParameter("property").lines().toList());
  }

  private static boolean isTopic(PageContext pageContext) {
    return !pageContext.getParameter("topic").isEmpty();
  }

  private static String getDestination(PageContext pageContext) {
    return isTopic(pageContext)
        ? pageContext.getParameter("topic")
        : ParameterParser.requireText("queue", pageContext.getParameter("queue"));
  }
}
