package io.waybill.engine.adapter;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.internal.binding.ActionMethod;
import io.waybill.internal.binding.BatchItemSource;
import io.waybill.internal.binding.ResultConversion;
import io.waybill.wire.message.JobMetadata;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Calls one {@link Action} method through the container. */
final class BeanHandler extends ActionHandler {
  // An undeploy rejects calls while it waits for the running ones, and only then notifies the
  // adapter. The container wraps this exception if it is thrown inside the worker.
  private static final String BEAN_UNAVAILABLE_EXCEPTION =
      "org.jboss.as.ejb3.component.EJBComponentUnavailableException";

  private final MessageEndpointFactory factory;
  private final ActionMethod method;
  private final boolean transactional;
  private final Queue<MessageEndpoint> idleEndpoints = new ConcurrentLinkedQueue<>();

  BeanHandler(MessageEndpointFactory factory, ActionMethod method) throws NoSuchMethodException {
    super(
        method.getAction().name(),
        method.getAction().queue(),
        factory.getEndpointClass().getSimpleName() + "." + method.getMethod().getName());
    this.factory = factory;
    this.method = method;
    this.transactional = factory.isDeliveryTransacted(method.getMethod());
  }

  @Override
  public Body handleJob(JobMetadata job, Body body, Attempt attempt) throws Throwable {
    MessageEndpoint endpoint = idleEndpoints.poll();
    if (endpoint == null) {
      endpoint = factory.createEndpoint(null);
    }
    Object result;
    try {
      result = method.invoke(endpoint, new JobInput(job, body), attempt);
    } catch (RuntimeException e) {
      if (e.getClass().getName().equals(BEAN_UNAVAILABLE_EXCEPTION)) {
        HandlerRegistry.INSTANCE.deactivateHandlers(factory);
        throw new WorkerUnavailableException();
      }
      throw e;
    } finally {
      idleEndpoints.add(endpoint);
    }
    return ResultConversion.convertOrGiveUp(() -> ResultConverter.toResultBody(result));
  }

  private record JobInput(JobMetadata job, Body body) implements ActionMethod.Input {
    @Override
    public Object toMessage(Class<?> type) {
      return JmsMessageFactory.createMessage(type, job, body);
    }

    @Override
    public @Nullable BatchItemSource openBatch() {
      return job.headers().isBatch() ? HandlerRegistry.INSTANCE.openBatch(job.id()) : null;
    }
  }

  @Override
  public boolean isTransactional() {
    return transactional;
  }

  @Override
  public boolean isBuiltIn() {
    return false;
  }

  @Override
  public String getSelector() {
    return method.getAction().selector();
  }

  @Override
  public ClassLoader getClassLoader() {
    return factory.getEndpointClass().getClassLoader();
  }
}
