package io.waybill.web.account;

import io.waybill.server.facade.AccountsBean;
import io.waybill.server.facade.CredentialsBean;
import io.waybill.server.security.account.NewToken;
import io.waybill.server.security.account.UserChange;
import io.waybill.server.security.account.UserRecord;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Manages users and their tokens. */
@Path("users")
@Tag(name = "Users")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class UsersResource {
  @Inject AccountsBean accounts;
  @Inject CredentialsBean credentials;

  /** All users, sorted by name. */
  public record UserList(List<UserRecord> users) {}

  /** Describes the body of {@link #putUser}. */
  public record UserFields(
      String password, boolean disabled, List<String> groups, Map<String, List<String>> grants) {}

  /** Describes the body of {@link #createToken}. */
  public record TokenFields(String label, String expiresIn) {}

  @GET
  @Operation(summary = "List the users")
  public UserList listUsers() {
    return new UserList(accounts.listUsers());
  }

  @GET
  @Path("{name}")
  @Operation(summary = "Read a user, with its groups, grants and tokens")
  public UserRecord getUser(@PathParam("name") String name) {
    return accounts.getUser(name);
  }

  @PUT
  @Path("{name}")
  @Operation(summary = "Create a user, or change the fields that are given")
  @RequestBody(
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON,
              schema = @Schema(implementation = UserFields.class)))
  public UserRecord putUser(@PathParam("name") String name, InputStream body) {
    var input = new AccountInput(body, "password", "disabled", "groups", "grants");
    return accounts.putUser(
        name,
        new UserChange(
            input.getText("password"),
            input.getBoolean("disabled"),
            input.getNames("groups"),
            input.getGrants()));
  }

  @DELETE
  @Path("{name}")
  @Operation(summary = "Remove a user and its tokens")
  public void deleteUser(@PathParam("name") String name) {
    accounts.deleteUser(name);
  }

  @POST
  @Path("{name}/tokens")
  @Operation(summary = "Make a token, whose text only this answer has")
  @RequestBody(
      required = false,
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON,
              schema = @Schema(implementation = TokenFields.class)))
  public NewToken createToken(@PathParam("name") String name, InputStream body) {
    var input = new AccountInput(body, "label", "expiresIn");
    return credentials.createToken(
        name,
        input.getTextOrEmpty("label"),
        AccountInput.parseTokenLifetime(input.getTextOrEmpty("expiresIn")));
  }

  @DELETE
  @Path("{name}/tokens/{id}")
  @Operation(summary = "Revoke a token")
  public void revokeToken(@PathParam("name") String name, @PathParam("id") String id) {
    credentials.revokeToken(name, id);
  }
}
