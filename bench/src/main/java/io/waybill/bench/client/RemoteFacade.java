package io.waybill.bench.client;

import io.waybill.BulkOperations;
import io.waybill.Jobs;
import io.waybill.Waybill;
import io.waybill.bench.load.AdminClient;
import io.waybill.bench.load.FacadeAdminClient;
import io.waybill.bench.load.FacadeClient;
import io.waybill.bench.load.ProtocolClient;
import io.waybill.testbed.RemoteBeans;
import java.util.concurrent.Executors;

/** The facade as a remote EJB client has it. */
public record RemoteFacade(ProtocolClient client, AdminClient adminClient) {
  /** Looks the beans up. */
  public static RemoteFacade of(ServerEndpoints endpoints) {
    var beans = new RemoteBeans(endpoints.web(), endpoints.user(), endpoints.password());
    return new RemoteFacade(
        new FacadeClient(
            beans.lookUp("waybill/waybill-ejb/RemoteWaybillBean", Waybill.class),
            Executors.defaultThreadFactory()),
        new FacadeAdminClient(
            beans.lookUp("waybill/waybill-ejb/JobsBean", Jobs.class),
            beans.lookUp("waybill/waybill-ejb/BulkOperationsBean", BulkOperations.class)));
  }
}
