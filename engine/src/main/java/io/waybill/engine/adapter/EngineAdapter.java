package io.waybill.engine.adapter;

import io.waybill.Action;
import io.waybill.internal.binding.ActionMethod;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.Connector;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.util.ArrayList;
import java.util.List;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** Registers the {@link Action} methods of each worker that the container activates. */
@Connector(displayName = "Waybill engine")
public class EngineAdapter implements ResourceAdapter {
  @Override
  public void endpointActivation(MessageEndpointFactory factory, ActivationSpec spec)
      throws ResourceException {
    Class<?> beanClass = factory.getEndpointClass();
    List<ActionHandler> handlers = new ArrayList<>();
    try {
      for (ActionMethod method : ActionMethod.findAll(beanClass)) {
        handlers.add(new BeanHandler(factory, method));
      }
    } catch (NoSuchMethodException | RuntimeException e) {
      throw new NotSupportedException(
          beanClass.getName() + " cannot be a worker: " + e.getMessage(), e);
    }
    HandlerRegistry.INSTANCE.registerHandlers(factory, handlers);
  }

  @Override
  public void endpointDeactivation(MessageEndpointFactory factory, ActivationSpec spec) {
    HandlerRegistry.INSTANCE.unregisterHandlers(factory);
  }

  @Override
  public void start(BootstrapContext context) {}

  @Override
  public void stop() {}

  @Override
  public XAResource[] getXAResources(ActivationSpec[] specs) {
    return new XAResource[0];
  }

  // The Connectors specification requires equals and hashCode; the adapter has no state.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EngineAdapter;
  }

  @Override
  public int hashCode() {
    return EngineAdapter.class.hashCode();
  }
}
