package io.waybill.internal.binding;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Batch;
import io.waybill.Body;
import io.waybill.WaybillException;
import io.waybill.internal.text.Names;
import jakarta.jms.Message;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@link Action} method, and the binding of a job to its arguments. */
public final class ActionMethod {
  /** A job in each of the forms that a method may take. */
  public interface Input {
    /** The body. */
    Body body();

    /** The job as a JMS message of the given type. */
    Object toMessage(Class<?> type);

    /** Returns the items of a job that represents a batch; null for any other job. */
    @Nullable BatchItemSource openBatch();
  }

  private final Method method;
  private final Type[] parameterTypes;
  private final @Nullable Type itemType;
  private final @Nullable ParameterValidator validator;

  private ActionMethod(Class<?> worker, Method method) {
    this.validator =
        ValidationAnnotations.appliesToParameters(method)
            ? new ParameterValidator(worker, method)
            : null;
    this.method = method;
    this.parameterTypes = method.getGenericParameterTypes();
    List<Type> bodyTypes =
        Arrays.stream(parameterTypes).filter(type -> type != Attempt.class).toList();
    if (bodyTypes.size() > 1) {
      throw new IllegalArgumentException(
          method.getName() + " may take only the body and an Attempt");
    } else if (bodyTypes.contains(Batch.class)) {
      throw new IllegalArgumentException(
          method.getName() + " must name the type of its items, as in Batch<String>");
    }
    this.itemType =
        !bodyTypes.isEmpty()
                && bodyTypes.getFirst() instanceof ParameterizedType generic
                && generic.getRawType() == Batch.class
            ? generic.getActualTypeArguments()[0]
            : null;
    for (String part : getAction().queue().replace('*', 'x').split("@", 2)) {
      Names.requireValid(part);
    }
  }

  /** Returns a worker's actions. Throws, naming the error, if the class is not a valid worker. */
  public static List<ActionMethod> findAll(Class<?> worker) {
    for (Method method : worker.getDeclaredMethods()) {
      if (method.isAnnotationPresent(Action.class) && !Modifier.isPublic(method.getModifiers())) {
        throw new IllegalArgumentException(
            "the @Action method " + method.getName() + " must be public");
      }
    }
    List<ActionMethod> actions = new ArrayList<>();
    for (Method method : worker.getMethods()) {
      if (method.isAnnotationPresent(Action.class) && !method.isBridge()) {
        actions.add(new ActionMethod(worker, method));
      }
    }
    if (actions.isEmpty()) {
      throw new IllegalArgumentException("it has no @Action method");
    }
    return actions;
  }

  /** Returns the reflected method. */
  public Method getMethod() {
    return method;
  }

  /** Returns the method's annotation. */
  public Action getAction() {
    return method.getAnnotation(Action.class);
  }

  /** Invokes the method on {@code worker}, and propagates its result or exception. */
  public @Nullable Object invoke(Object worker, Input job, Attempt attempt) throws Throwable {
    Object[] arguments = new Object[parameterTypes.length];
    DeserializingBatch batch;
    try {
      batch = bindBatch(worker, job, attempt);
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] =
            parameterTypes[i] == Attempt.class
                ? attempt
                : batch == null ? bindArgument(parameterTypes[i], job) : batch;
      }
      if (validator != null && batch == null) {
        validator.validateArguments(worker, arguments);
      }
    } catch (WaybillException e) {
      if (e.reason() == WaybillException.Reason.UNAVAILABLE) {
        throw e;
      }
      throw new BodyBindingException(String.valueOf(e.getMessage()));
    }
    try {
      Object result = method.invoke(worker, arguments);
      if (batch != null) {
        batch.finish();
      }
      return result;
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  private @Nullable DeserializingBatch bindBatch(Object worker, Input job, Attempt attempt) {
    BatchItemSource itemSource = job.openBatch();
    if (itemSource != null && itemType != null) {
      Type type = itemType;
      return new DeserializingBatch(
          attempt.jobId(), itemSource, body -> bindItem(worker, body, type, attempt));
    } else if (itemSource != null) {
      throw WaybillException.invalid("The job is a batch, and %s takes no Batch", method.getName());
    } else if (itemType != null) {
      throw WaybillException.invalid(
          "%s takes a Batch, and %s is no batch queue", method.getName(), attempt.queue());
    }
    return null;
  }

  private Object bindItem(Object worker, Body body, Type type, Attempt attempt) {
    Object item = body.as(type);
    if (validator != null) {
      var batch = new SingleItemBatch(attempt.jobId(), item);
      validator.validateArguments(
          worker,
          Arrays.stream(parameterTypes)
              .map(parameter -> parameter == Attempt.class ? attempt : batch)
              .toArray());
    }
    return item;
  }

  private static Object bindArgument(Type type, Input job) {
    return type instanceof Class<?> raw && Message.class.isAssignableFrom(raw)
        ? job.toMessage(raw)
        : job.body().as(type);
  }
}
