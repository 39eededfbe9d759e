package io.waybill.web.account;

import io.waybill.server.facade.AccountsBean;
import io.waybill.server.security.account.GroupRecord;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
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

/** Manages groups. */
@Path("groups")
@Tag(name = "Users")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class GroupsResource {
  @Inject AccountsBean accounts;

  /** All groups, sorted by name. */
  public record GroupList(List<GroupRecord> groups) {}

  /** Describes the body of {@link #putGroup}. */
  public record GroupFields(Map<String, List<String>> grants) {}

  @GET
  @Operation(summary = "List the groups")
  public GroupList listGroups() {
    return new GroupList(accounts.listGroups());
  }

  @GET
  @Path("{name}")
  @Operation(summary = "Read a group, with its members and grants")
  public GroupRecord getGroup(@PathParam("name") String name) {
    return accounts.getGroup(name);
  }

  @PUT
  @Path("{name}")
  @Operation(summary = "Create a group, or replace its grants")
  @RequestBody(
      content =
          @Content(
              mediaType = MediaType.APPLICATION_JSON,
              schema = @Schema(implementation = GroupFields.class)))
  public GroupRecord putGroup(@PathParam("name") String name, InputStream body) {
    return accounts.putGroup(name, new AccountInput(body, "grants").getGrants());
  }

  @DELETE
  @Path("{name}")
  @Operation(summary = "Remove a group; its members lose its rights")
  public void deleteGroup(@PathParam("name") String name) {
    accounts.deleteGroup(name);
  }
}
