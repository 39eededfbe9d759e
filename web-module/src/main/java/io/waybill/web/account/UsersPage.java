package io.waybill.web.account;

import io.waybill.server.facade.AccountsBean;
import io.waybill.server.security.account.GroupRecord;
import io.waybill.server.security.account.UserChange;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Lists, creates, changes and deletes users. */
@WebServlet("/users/*")
public class UsersPage extends AccountFormPage {
  private static final long serialVersionUID = 1L;

  @Inject transient AccountsBean accounts;

  @Override
  void renderPage(PageContext pageContext, Form form, String newToken) throws IOException {
    String name = pageContext.getPathSegment(0);
    if (name.isEmpty()) {
      pageContext.renderTemplate(
          "account/users", Map.of("users", accounts.listUsers(), "form", form));
      return;
    }
    List<String> groups = accounts.listGroups().stream().map(GroupRecord::name).toList();
    if (isDeletion(pageContext) && form.problem() == null) {
      pageContext.renderConfirmation(
          "Delete " + accounts.getUser(name).name(),
          "Its tokens and open connections end at once. Its jobs stay.",
          PageUrls.buildUserUrl(name));
    } else {
      pageContext.renderTemplate(
          "account/user",
          Map.of(
              "user",
              accounts.getUser(name),
              "groups",
              groups,
              "form",
              form,
              "newToken",
              newToken));
    }
  }

  @Override
  void handleForm(PageContext pageContext, String formAction) throws IOException {
    String name = pageContext.getPathSegment(0);
    switch (formAction) {
      case "create" -> {
        var change = new UserChange(pageContext.getParameter("password"), null, null, null);
        String createdName = accounts.addUser(pageContext.getParameter("name"), change).name();
        pageContext.redirectWithSuccess(
            PageUrls.buildUserUrl(createdName), "Created " + createdName + ", with no rights yet.");
      }
      case "save" -> saveUser(pageContext, name);
      case "no-password" -> {
        accounts.putUser(accounts.getUser(name).name(), new UserChange("", null, null, null));
        pageContext.redirectWithSuccess(PageUrls.buildUserUrl(name), "Removed the password.");
      }
      case "delete" -> {
        accounts.deleteUser(name);
        pageContext.redirectWithSuccess(PageUrls.buildUrl("users"), "Deleted the user.");
      }
      case "grant", "ungrant" ->
          saveGrant(pageContext, (pattern, rights) -> accounts.grantToUser(name, pattern, rights));
      case "token" -> createToken(pageContext, name);
      case "revoke" -> revokeToken(pageContext, name);
      default -> throw pageContext.createNotFoundError();
    }
  }

  private void saveUser(PageContext pageContext, String name) {
    String password = pageContext.getParameter("password");
    accounts.putUser(
        name,
        new UserChange(
            password.isEmpty() ? null : password,
            pageContext.getParameter("disabled").equals("true"),
            accounts.getUser(name).outside() ? null : pageContext.getParameterValues("group"),
            null));
    pageContext.redirectWithSuccess(PageUrls.buildUserUrl(name), "Saved the user.");
  }
}
