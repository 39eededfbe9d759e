package io.waybill.server.action;

import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.engine.adapter.ActionHandler;
import io.waybill.wire.message.JobMetadata;

/** Returns the job's body. */
public final class EchoAction extends ActionHandler {
  public EchoAction() {
    super("echo", "*", "built in");
  }

  @Override
  public Body handleJob(JobMetadata job, Body body, Attempt attempt) {
    return body;
  }
}
