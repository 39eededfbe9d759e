package io.waybill.web.security;

import io.waybill.WaybillException;
import io.waybill.server.security.account.HttpAuthentication;
import io.waybill.web.page.AdminPage;
import io.waybill.web.page.Form;
import io.waybill.web.page.PageContext;
import io.waybill.web.page.PageUrls;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** Starts and ends a browser's session. */
@WebServlet({"/login", "/logout"})
public class LoginPage extends AdminPage {
  private static final long serialVersionUID = 1L;

  @Override
  protected void handleGet(PageContext pageContext) throws IOException {
    pageContext.renderTemplate(
        "access/login", Map.of("form", Form.of(Map.of("next", pageContext.getParameter("next")))));
  }

  @Override
  protected void handlePost(PageContext pageContext) throws IOException {
    if (pageContext.request().getServletPath().equals("/logout")) {
      RequestAuthenticator.invalidateSession(pageContext.request());
      pageContext.redirect(PageUrls.buildUrl("login"));
      return;
    }
    try {
      Optional<HttpAuthentication> authentication =
          HttpAuthentication.authenticatePassword(
              pageContext.getParameter("user"),
              pageContext.getParameter("password"),
              RequestAuthenticator.getClientAddress(pageContext.request()));
      if (authentication.isPresent()) {
        RequestAuthenticator.startSession(pageContext.request(), authentication.get());
        pageContext.redirect(PageUrls.toLocalUrl(pageContext.getParameter("next")));
      } else {
        renderLoginError(pageContext, "The user name or the password is wrong");
      }
    } catch (HttpAuthentication.ThrottledException e) {
      pageContext.response().setStatus(429);
      renderLoginError(pageContext, String.valueOf(e.getMessage()));
    }
  }

  private static void renderLoginError(PageContext pageContext, String reason) throws IOException {
    pageContext.renderTemplate(
        "access/login",
        Map.of("form", Form.fromError(pageContext, WaybillException.invalid("%s.", reason))));
  }
}
