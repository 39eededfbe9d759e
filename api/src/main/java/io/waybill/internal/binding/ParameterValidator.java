package io.waybill.internal.binding;

import io.waybill.WaybillException;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ElementKind;
import jakarta.validation.Path;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Applies Bean Validation to the arguments of an action method. */
public final class ParameterValidator {
  // Held by the worker's class, so that an undeploy frees it.
  private static final ClassValue<AtomicReference<Supplier<Validator>>> SOURCES =
      new ClassValue<>() {
        @Override
        protected AtomicReference<Supplier<Validator>> computeValue(Class<?> worker) {
          return new AtomicReference<>(
              () -> Validation.buildDefaultValidatorFactory().getValidator());
        }
      };

  private final Class<?> workerClass;
  private final Method method;
  private volatile @Nullable Validator validator;

  ParameterValidator(Class<?> workerClass, Method method) {
    this.workerClass = workerClass;
    this.method = method;
  }

  /** Makes a worker use its application's validator, whose constraints can inject beans. */
  public static void setValidatorSource(Class<?> workerClass, Supplier<Validator> source) {
    SOURCES.get(workerClass).set(source);
  }

  /** Throws with each violation's field and value. */
  void validateArguments(Object worker, Object[] arguments) {
    Validator current = validator;
    if (current == null) {
      current = Objects.requireNonNull(SOURCES.get(workerClass).get()).get();
      validator = current;
    }
    Set<ConstraintViolation<Object>> violations =
        current.forExecutables().validateParameters(worker, method, arguments);
    if (!violations.isEmpty()) {
      throw WaybillException.invalid(
          "The body is not valid: %s",
          violations.stream()
              .map(ParameterValidator::describeViolation)
              .sorted()
              .distinct()
              .collect(Collectors.joining("; ")));
    }
  }

  private static String describeViolation(ConstraintViolation<?> violation) {
    var field = new StringBuilder();
    for (Path.Node node : violation.getPropertyPath()) {
      Object index = node.getIndex() == null ? node.getKey() : node.getIndex();
      if (index != null) {
        field.append('[').append(index).append(']');
      }
      if (node.getKind() == ElementKind.PROPERTY
          && !SingleItemBatch.BODY_FIELD.equals(node.getName())) {
        field.append(field.isEmpty() ? "" : ".").append(node.getName());
      }
    }
    return "%s%s (got %s)"
        .formatted(
            field.isEmpty() ? "" : "field " + field + ": ",
            violation.getMessage(),
            BindingRules.quoteValue(violation.getInvalidValue()));
  }
}
