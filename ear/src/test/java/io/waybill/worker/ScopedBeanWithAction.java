package io.waybill.worker;

import io.waybill.Action;
import jakarta.enterprise.context.ApplicationScoped;

/** A CDI bean whose action runs only if a worker inherits it. */
@ApplicationScoped
public class ScopedBeanWithAction {
  @Action(queue = "binding-inherited")
  public String runJob() {
    return "ran";
  }
}
