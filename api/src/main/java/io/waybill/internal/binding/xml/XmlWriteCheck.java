package io.waybill.internal.binding.xml;

import io.waybill.internal.binding.BindingRules;
import io.waybill.internal.binding.ScalarParser.InvalidValue;
import jakarta.xml.bind.JAXBElement;
import jakarta.xml.bind.Marshaller;
import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlAnyAttribute;
import jakarta.xml.bind.annotation.XmlTransient;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimeClassInfo;

/** Rejects the objects that JAXB would write without some of their state. */
final class XmlWriteCheck extends Marshaller.Listener {
  private final Map<Class<?>, Optional<String>> errors = new HashMap<>();

  XmlWriteCheck(XmlModel model) {
    for (RuntimeClassInfo bean : model.context.getRuntimeTypeInfoSet().beans().values()) {
      errors.put(bean.getClazz(), findError(bean));
    }
  }

  @Override
  public void beforeMarshal(Object value) {
    Class<?> type = value.getClass();
    Optional<String> error = errors.get(type);
    if (error == null && !(value instanceof JAXBElement)) {
      throw new InvalidValue(
          type.getName() + " would be written as its superclass; add it to @XmlSeeAlso");
    } else if (error != null && error.isPresent()) {
      throw new InvalidValue(error.get());
    }
  }

  static String describeMissingAdapter(Class<?> type) {
    return type.getName() + " has no XML form; add @XmlJavaTypeAdapter";
  }

  private static Optional<String> findError(RuntimeClassInfo bean) {
    Class<?> type = bean.getClazz();
    if (BindingRules.isJdkClass(type)) {
      return Optional.of(describeMissingAdapter(type));
    } else if (bean.getFactoryMethod() == null
        && Arrays.stream(type.getDeclaredConstructors())
            .noneMatch(constructor -> constructor.getParameterCount() == 0)) {
      return Optional.of(type.getName() + " needs a no-argument constructor");
    }
    return findUnmappedField(bean);
  }

  private static Optional<String> findUnmappedField(RuntimeClassInfo bean) {
    Class<?> type = bean.getClazz();
    XmlAccessorType access = type.getAnnotation(XmlAccessorType.class);
    List<Field> fields =
        Arrays.stream(type.getDeclaredFields()).filter(XmlWriteCheck::holdsState).toList();
    // An accessor's name may differ from its field's, so only compare names if there are fewer
    // properties than fields.
    if ((access != null && access.value() == XmlAccessType.NONE)
        || bean.getProperties().size() >= fields.size()) {
      return bean.getBaseClass() == null
          ? Optional.empty()
          : findUnmappedField(bean.getBaseClass());
    }
    return fields.stream()
        .filter(field -> bean.getProperty(field.getName()) == null)
        .findFirst()
        .map(field ->
            "the field %s of %s would be lost; add @XmlElement or @XmlTransient"
                .formatted(field.getName(), type.getName()));
  }

  private static boolean holdsState(Field field) {
    boolean isExcluded =
        field.isAnnotationPresent(XmlTransient.class)
            || field.isAnnotationPresent(XmlAnyAttribute.class)
            || Arrays.stream(field.getDeclaringClass().getDeclaredMethods())
                .filter(method -> method.getName().matches("(?i)(get|set|is)\\Q" + field.getName()))
                .anyMatch(method ->
                    method.isAnnotationPresent(XmlTransient.class)
                        || method.isAnnotationPresent(XmlAnyAttribute.class));
    return !isExcluded
        && !field.isSynthetic()
        && (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0;
  }
}
