package io.waybill.broker.artemis;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.impl.ServerConsumerImpl;
import org.apache.activemq.artemis.spi.core.protocol.SessionCallback;
import org.apache.activemq.artemis.utils.collections.LinkedListIterator;

/** Accesses the private fields of {@link ServerConsumerImpl} for which Artemis has no hook. */
public final class ConsumerInternals {
  // Instance fields, so that an incompatible Artemis fails when the plugin is registered.
  private final VarHandle callback = findField("callback", SessionCallback.class);
  private final VarHandle preAcknowledge = findField("preAcknowledge", boolean.class);
  private final VarHandle started = findField("started", boolean.class);

  /** Call before the consumer has credit. Other consumers of its session are not affected. */
  public void decorateCallback(ServerConsumer consumer, UnaryOperator<SessionCallback> decorator) {
    callback.setVolatile(consumer, decorator.apply(((ServerConsumerImpl) consumer).getCallback()));
  }

  public boolean isPreAcknowledge(ServerConsumer consumer) {
    return (boolean) preAcknowledge.get(consumer);
  }

  public boolean isStarted(ServerConsumer consumer) {
    return (boolean) started.getVolatile(consumer);
  }

  /** False if the consumer is stopped or closed, or lacks credit. */
  public boolean hasCredit(ServerConsumer consumer) {
    var implementation = (ServerConsumerImpl) consumer;
    AtomicInteger credits = implementation.getAvailableCredits();
    SessionCallback sessionCallback = implementation.getCallback();
    return isStarted(consumer)
        && (credits == null || credits.get() > 0)
        && sessionCallback != null
        && sessionCallback.hasCredits(consumer);
  }

  /** A queue cannot override the method that creates the iterator: its return type is private. */
  public void replaceBrowserIterator(
      ServerConsumer browser, LinkedListIterator<MessageReference> iterator) {
    try {
      Field field = ServerConsumerImpl.class.getDeclaredField("browserDeliverer");
      field.setAccessible(true);
      Constructor<?> constructor =
          field.getType().getConstructor(ServerConsumerImpl.class, LinkedListIterator.class);
      constructor.setAccessible(true);
      ((LinkedListIterator<?>) getIteratorField(field.getType()).get(field.get(browser))).close();
      field.set(browser, constructor.newInstance(browser, iterator));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "Unsupported Artemis version: ServerConsumerImpl.browserDeliverer cannot be replaced", e);
    }
  }

  private static Field getIteratorField(Class<?> delivererType) throws NoSuchFieldException {
    Field field = delivererType.getField("iterator");
    field.setAccessible(true);
    return field;
  }

  private static VarHandle findField(String name, Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(ServerConsumerImpl.class, MethodHandles.lookup())
          .findVarHandle(ServerConsumerImpl.class, name, type);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "Unsupported Artemis version: field ServerConsumerImpl.%s is not accessible"
              .formatted(name),
          e);
    }
  }
}
