package io.waybill.web.audit;

import io.waybill.JobQuery;
import io.waybill.Page;
import io.waybill.server.facade.AuditTrailBean;
import io.waybill.server.security.audit.AuditEntry;
import io.waybill.web.http.ParameterParser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Searches the audit trail. */
@Path("audit")
@Tag(name = "Audit")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class AuditResource {
  @Inject AuditTrailBean auditTrail;

  /** One page of entries, and the cursor of the next page. */
  public record AuditList(List<AuditEntry> entries, @Nullable String next) {}

  @GET
  @Operation(summary = "Read the audit trail, newest first")
  public AuditList searchEntries(
      @QueryParam("user") @DefaultValue("") String user,
      @QueryParam("action") @DefaultValue("") String action,
      @QueryParam("subject") @DefaultValue("") String subject,
      @QueryParam("cursor") @Nullable String cursor,
      @QueryParam("limit") @Nullable String limit) {
    int pageSize = ParameterParser.parseOptionalInt("limit", limit).orElse(JobQuery.ALL.limit());
    Page<AuditEntry> page =
        auditTrail.searchEntries(
            user, action, subject, ParameterParser.stripToNull(cursor), pageSize);
    return new AuditList(page.items(), page.next());
  }
}
