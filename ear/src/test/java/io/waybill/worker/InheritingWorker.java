package io.waybill.worker;

import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.enterprise.context.Dependent;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Declares no action of its own. */
@Dependent
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class InheritingWorker extends ScopedBeanWithAction implements Worker {}
