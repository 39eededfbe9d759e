package io.waybill.web.worker;

import io.waybill.server.facade.ConnectionsBean;
import io.waybill.server.facade.ConnectionsBean.ConnectedClient;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** The broker's clients. */
@Path("clients")
@Tag(name = "Overview")
@Produces(MediaType.APPLICATION_JSON)
@ApplicationScoped
public class ClientsResource {
  @Inject ConnectionsBean connections;

  /** The connected clients, consumers first. */
  public record ClientList(List<ConnectedClient> clients) {}

  @GET
  @Operation(summary = "List the JMS and STOMP clients that are connected")
  public ClientList listClients() {
    return new ClientList(connections.listClients());
  }
}
