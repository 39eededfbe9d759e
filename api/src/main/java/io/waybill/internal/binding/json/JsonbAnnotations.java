package io.waybill.internal.binding.json;

import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbPropertyOrder;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.introspect.AnnotatedMember;

/** Looks up JSON-B's annotations in the scopes that its specification gives them. */
final class JsonbAnnotations {
  private JsonbAnnotations() {}

  static String getJsonName(BeanProperty property) {
    return getJsonName(property.getMember(), property.getName());
  }

  static String getJsonName(@Nullable AnnotatedMember member, String javaName) {
    JsonbProperty annotation = member == null ? null : member.getAnnotation(JsonbProperty.class);
    return annotation == null || annotation.value().isEmpty() ? javaName : annotation.value();
  }

  static List<String> getPropertyOrder(Class<?> type) {
    JsonbPropertyOrder order = type.getAnnotation(JsonbPropertyOrder.class);
    return order == null ? List.of() : List.of(order.value());
  }

  /** The annotation of the property, or else of its class or package. */
  static <A extends Annotation> @Nullable A findInScope(
      @Nullable BeanProperty property, Class<A> type) {
    return property == null || property.getMember() == null
        ? null
        : findInScope(property.getMember(), type);
  }

  static <A extends Annotation> @Nullable A findInScope(AnnotatedMember member, Class<A> type) {
    A annotation = member.getAnnotation(type);
    return annotation == null ? findInScope(member.getDeclaringClass(), type) : annotation;
  }

  static <A extends Annotation> @Nullable A findInScope(Class<?> owner, Class<A> type) {
    for (Class<?> scope = owner; scope != null; scope = scope.getSuperclass()) {
      if (scope.isAnnotationPresent(type)) {
        return scope.getAnnotation(type);
      }
    }
    return owner.getPackage() == null ? null : owner.getPackage().getAnnotation(type);
  }

  /** Whether Jackson copied the annotation to this setter or field from the getter. */
  static boolean isOnGetterOnly(AnnotatedMember member, Class<? extends Annotation> type) {
    return member.hasAnnotation(type)
        && streamAccessors(member)
            .filter(accessor -> accessor.isAnnotationPresent(type))
            .allMatch(
                accessor -> accessor instanceof Method method && method.getParameterCount() == 0);
  }

  /** The field, getter and setter of the member's property that its class declares. */
  static Stream<AnnotatedElement> streamAccessors(AnnotatedMember member) {
    String name = getPropertyName(member.getMember());
    Class<?> owner = member.getDeclaringClass();
    return Stream.<Member>concat(
            Arrays.stream(owner.getDeclaredFields()), Arrays.stream(owner.getDeclaredMethods()))
        .filter(other -> getPropertyName(other).equalsIgnoreCase(name))
        .map(AnnotatedElement.class::cast);
  }

  private static String getPropertyName(Member member) {
    return member instanceof Field
        ? member.getName()
        : member.getName().replaceFirst("^(get|set|is)(?=\\p{Lu})", "");
  }
}
