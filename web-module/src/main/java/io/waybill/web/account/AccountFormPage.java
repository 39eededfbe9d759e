package io.waybill.web.account;

import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.server.facade.CredentialsBean;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** A page with several forms, each of which names its action in the field {@code do}. */
abstract class AccountFormPage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Inject transient CredentialsBean credentials;

  /** Renders the page. {@code newToken} is the text of a token that was just created, or empty. */
  abstract void renderPage(PageContext pageContext, Form form, String newToken) throws IOException;

  abstract void handleForm(PageContext pageContext, String formAction) throws IOException;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    renderPage(pageContext, Form.of(Map.of()), "");
  }

  @Override
  protected final void handlePost(PageContext pageContext) throws IOException {
    try {
      handleForm(pageContext, isDeletion(pageContext) ? "delete" : pageContext.getParameter("do"));
    } catch (WaybillException e) {
      if (e.reason() == WaybillException.Reason.FORBIDDEN) {
        throw e;
      }
      renderPage(pageContext, Form.fromError(pageContext, e), "");
    }
  }

  static boolean isDeletion(PageContext pageContext) {
    return pageContext.getPathSegment(1).equals("delete");
  }

  static void saveGrant(PageContext pageContext, BiConsumer<String, Set<Right>> grantWriter) {
    Set<Right> rights = AccountInput.parseRights(pageContext.getParameterValues("right"));
    if (rights.isEmpty() && pageContext.getParameter("do").equals("grant")) {
      throw WaybillException.invalid("Tick at least one right.");
    }
    grantWriter.accept(pageContext.getParameter("pattern"), rights);
    pageContext.redirectWithSuccess(
        pageContext.getUrl(), rights.isEmpty() ? "Removed the grant." : "Saved the grant.");
  }

  void createToken(PageContext pageContext, String user) throws IOException {
    String token =
        credentials
            .createToken(
                user,
                pageContext.getParameter("label"),
                AccountInput.parseTokenLifetime(pageContext.getParameter("expiresIn")))
            .token();
    // No redirect, so that the token is stored in neither a session nor a cache.
    renderPage(pageContext, Form.of(Map.of()), token);
  }

  void revokeToken(PageContext pageContext, String user) {
    credentials.revokeToken(user, pageContext.getParameter("id"));
    pageContext.redirectWithSuccess(pageContext.getUrl(), "Revoked the token.");
  }
}
