package io.waybill.web.account;

import io.waybill.server.facade.AccountsBean;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import io.waybill.web.security.RequestAuthenticator;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Map;

/** Lets a user manage its own password and tokens. */
@WebServlet("/account")
public class AccountPage extends AccountFormPage {
  private static final long serialVersionUID = 1L;

  @Inject transient AccountsBean accounts;

  @Override
  void renderPage(PageContext pageContext, Form form, String newToken) throws IOException {
    pageContext.renderTemplate(
        "account/own",
        Map.of(
            "user",
            accounts.getUser(pageContext.getUserName()),
            "form",
            form,
            "newToken",
            newToken));
  }

  @Override
  void handleForm(PageContext pageContext, String formAction) throws IOException {
    switch (formAction) {
      case "password" -> {
        RequestAuthenticator.startSession(
            pageContext.request(),
            credentials.changePassword(
                pageContext.getParameter("current"),
                pageContext.getParameter("password"),
                RequestAuthenticator.getClientAddress(pageContext.request())));
        pageContext.redirectWithSuccess(
            PageUrls.buildUrl("account"),
            "Changed the password. Logins made with the old one have ended.");
      }
      case "token" -> createToken(pageContext, pageContext.getUserName());
      case "revoke" -> revokeToken(pageContext, pageContext.getUserName());
      default -> throw pageContext.createNotFoundError();
    }
  }
}
