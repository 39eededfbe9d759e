package io.waybill.engine.adapter;

import io.waybill.Worker;
import jakarta.resource.spi.Activation;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.ResourceAdapter;
import org.jspecify.annotations.Nullable;

/** A worker has no activation properties: its annotations and its queue's settings configure it. */
@Activation(messageListeners = Worker.class)
public class WorkerSpec implements ActivationSpec {
  private @Nullable ResourceAdapter adapter;

  @Override
  public void validate() {}

  @Override
  public @Nullable ResourceAdapter getResourceAdapter() {
    return adapter;
  }

  @Override
  public void setResourceAdapter(ResourceAdapter adapter) {
    this.adapter = adapter;
  }
}
