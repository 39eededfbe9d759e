package io.waybill.web.account;

import io.waybill.server.facade.AccountsBean;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Map;

/** Lists, creates, changes and deletes groups. */
@WebServlet("/groups/*")
public class GroupsPage extends AccountFormPage {
  private static final long serialVersionUID = 1L;

  @Inject transient AccountsBean accounts;

  @Override
  void renderPage(PageContext pageContext, Form form, String newToken) throws IOException {
    String name = pageContext.getPathSegment(0);
    if (name.isEmpty()) {
      pageContext.renderTemplate(
          "account/groups", Map.of("groups", accounts.listGroups(), "form", form));
    } else if (isDeletion(pageContext) && form.problem() == null) {
      pageContext.renderConfirmation(
          "Delete " + accounts.getGroup(name).name(),
          "Its members lose its rights.",
          PageUrls.buildGroupUrl(name));
    } else {
      pageContext.renderTemplate(
          "account/group", Map.of("group", accounts.getGroup(name), "form", form));
    }
  }

  @Override
  void handleForm(PageContext pageContext, String formAction) {
    String name = pageContext.getPathSegment(0);
    switch (formAction) {
      case "create" ->
          pageContext.redirect(
              PageUrls.buildGroupUrl(
                  accounts.putGroup(pageContext.getParameter("name"), null).name()));
      case "delete" -> {
        accounts.deleteGroup(name);
        pageContext.redirectWithSuccess(PageUrls.buildUrl("groups"), "Deleted the group.");
      }
      case "grant", "ungrant" ->
          saveGrant(pageContext, (pattern, rights) -> accounts.grantToGroup(name, pattern, rights));
      default -> throw pageContext.createNotFoundError();
    }
  }
}
