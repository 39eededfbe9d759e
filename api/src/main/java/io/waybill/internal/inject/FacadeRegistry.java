package io.waybill.internal.inject;

import io.waybill.WaybillException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/**
 * Holds the running facade beans, so that an application's reference survives a redeploy of
 * Waybill.
 */
public final class FacadeRegistry {
  /** The name of an application that cannot be identified. */
  public static final String UNKNOWN_APPLICATION = "local";

  private static final int START_TIMEOUT_SECONDS = 30;

  private static final ScopedValue<String> APPLICATION = ScopedValue.newInstance();
  private static volatile CompletableFuture<Map<Class<?>, Object>> beans =
      new CompletableFuture<>();

  private FacadeRegistry() {}

  /** Called by Waybill when it has started. */
  public static void registerBeans(Map<Class<?>, Object> beansByView) {
    beans.complete(beansByView);
  }

  /** Called by Waybill when it stops. */
  public static void unregisterBeans() {
    beans = new CompletableFuture<>();
  }

  /** Returns the name of the application whose call this thread is serving. */
  public static String getCallingApplication() {
    return APPLICATION.orElse(UNKNOWN_APPLICATION);
  }

  /** Returns the name of the application whose component runs on this thread. */
  @SuppressWarnings("BanJNDI") // A fixed name that the container binds.
  public static String findApplicationName() {
    try {
      return InitialContext.doLookup("java:app/AppName");
    } catch (NamingException unmanagedThread) {
      return UNKNOWN_APPLICATION;
    }
  }

  static Object createProxy(Class<?> view) {
    return Proxy.newProxyInstance(
        view.getClassLoader(), new Class<?>[] {view}, new ForwardingHandler(view));
  }

  private static final class ForwardingHandler implements InvocationHandler {
    private final Class<?> view;
    private volatile String application = UNKNOWN_APPLICATION;

    ForwardingHandler(Class<?> view) {
      this.view = view;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
        throws Throwable {
      if (method.getDeclaringClass() == Object.class) {
        return method.invoke(this, arguments);
      }
      try {
        Object bean = beans.get(START_TIMEOUT_SECONDS, TimeUnit.SECONDS).get(view);
        return ScopedValue.where(APPLICATION, lookUpApplicationName())
            .call(() -> method.invoke(bean, arguments));
      } catch (InvocationTargetException e) {
        throw e.getTargetException();
      } catch (TimeoutException e) {
        throw WaybillException.unavailable(
            "Waybill is not running on this server; waited %d s for it to start"
                .formatted(START_TIMEOUT_SECONDS),
            e);
      }
    }

    private String lookUpApplicationName() {
      if (application.equals(UNKNOWN_APPLICATION)) {
        application = findApplicationName();
      }
      return application;
    }
  }
}
