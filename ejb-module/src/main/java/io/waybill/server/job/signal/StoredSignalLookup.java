package io.waybill.server.job.signal;

import io.waybill.server.history.workflow.WorkflowRepository;
import io.waybill.server.job.hold.SignalLookup;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Tells the holds which of their signals have arrived. */
@ApplicationScoped
public class StoredSignalLookup implements SignalLookup {
  @Inject WorkflowRepository workflowRepository;

  @Override
  public Set<UUID> findStoredKeys(List<UUID> keys) {
    return Set.copyOf(workflowRepository.findSignalKeys(keys.toArray(UUID[]::new)));
  }
}
