package io.waybill.web.account;

import io.waybill.server.facade.AccountsBean;
import io.waybill.server.facade.CredentialsBean;
import io.waybill.server.security.account.HttpAuthentication;
import io.waybill.server.security.account.UserRecord;
import io.waybill.web.security.RequestAuthenticator;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** The caller's own user. */
@Path("account")
@Tag(name = "Users")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class AccountResource {
  @Inject AccountsBean accounts;
  @Inject CredentialsBean credentials;

  /** Describes the body of {@link #changePassword}. */
  public record PasswordFields(String current, String password) {}

  @GET
  @Operation(summary = "Read the caller's own user")
  public UserRecord getOwnUser() {
    return accounts.getUser(HttpAuthentication.getCurrent().user());
  }

  @PUT
  @Path("password")
  @Operation(summary = "Change the caller's own password")
  @RequestBody(
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON,
              schema = @Schema(implementation = PasswordFields.class)))
  public void changePassword(InputStream body, @Context HttpServletRequest request) {
    var input = new AccountInput(body, "current", "password");
    credentials.changePassword(
        input.getTextOrEmpty("current"),
        input.getTextOrEmpty("password"),
        RequestAuthenticator.getClientAddress(request));
  }
}
