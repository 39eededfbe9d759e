package io.waybill.harness;

import io.waybill.Batches;
import io.waybill.BulkOperations;
import io.waybill.Jobs;
import io.waybill.Queues;
import io.waybill.Schedules;
import io.waybill.Targets;
import io.waybill.Waybill;
import io.waybill.testbed.RemoteBeans;
import io.waybill.testbed.Server;

/** The remote EJB client. */
public final class RemoteEjbClient {
  private final RemoteBeans beans;

  /** Logs in as the admin. */
  public RemoteEjbClient(Server server) {
    this(server, Server.USER, Server.PASSWORD);
  }

  /** Authenticates as {@code user}, or is anonymous if that is null. */
  public RemoteEjbClient(Server server, String user, String password) {
    beans = new RemoteBeans(server.resolveUri(""), user, password);
  }

  public Waybill getWaybill() {
    return lookUp("waybill/waybill-ejb/RemoteWaybillBean", Waybill.class);
  }

  public Jobs getJobs() {
    return lookUp("waybill/waybill-ejb/JobsBean", Jobs.class);
  }

  public Batches getBatches() {
    return lookUp("waybill/waybill-ejb/BatchesBean", Batches.class);
  }

  public Queues getQueues() {
    return lookUp("waybill/waybill-ejb/QueuesBean", Queues.class);
  }

  public BulkOperations getBulkOperations() {
    return lookUp("waybill/waybill-ejb/BulkOperationsBean", BulkOperations.class);
  }

  public Schedules getSchedules() {
    return lookUp("waybill/waybill-ejb/SchedulesBean", Schedules.class);
  }

  public Targets getTargets() {
    return lookUp("waybill/waybill-ejb/TargetsBean", Targets.class);
  }

  public <T> T lookUp(String bean, Class<T> view) {
    return beans.lookUp(bean, view);
  }
}
