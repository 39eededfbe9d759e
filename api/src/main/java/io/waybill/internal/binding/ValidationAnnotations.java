package io.waybill.internal.binding;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.util.Arrays;

/** Detects Bean Validation's annotations by name, so that other workers need no provider. */
final class ValidationAnnotations {
  private ValidationAnnotations() {}

  static boolean appliesToParameters(Method method) {
    return Arrays.stream(method.getParameterAnnotations())
            .anyMatch(ValidationAnnotations::containsAny)
        || Arrays.stream(method.getAnnotatedParameterTypes())
            .anyMatch(ValidationAnnotations::appliesToType);
  }

  private static boolean appliesToType(AnnotatedType type) {
    return containsAny(type.getAnnotations())
        || (type instanceof AnnotatedArrayType array
            && appliesToType(array.getAnnotatedGenericComponentType()))
        || (type instanceof AnnotatedParameterizedType generic
            && Arrays.stream(generic.getAnnotatedActualTypeArguments())
                .anyMatch(ValidationAnnotations::appliesToType));
  }

  private static boolean containsAny(Annotation[] annotations) {
    return Arrays.stream(annotations)
        .map(Annotation::annotationType)
        // A repeated constraint is wrapped in its nested List annotation.
        .anyMatch(type -> isValidation(type) || isValidation(type.getNestHost()));
  }

  private static boolean isValidation(Class<?> type) {
    return type.getName().equals("jakarta.validation.Valid")
        || Arrays.stream(type.getAnnotations())
            .anyMatch(
                meta -> meta.annotationType().getName().equals("jakarta.validation.Constraint"));
  }
}
