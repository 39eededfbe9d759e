package io.waybill.internal.binding.json;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.waybill.internal.binding.BindingRules;
import jakarta.json.bind.annotation.JsonbCreator;
import jakarta.json.bind.annotation.JsonbNillable;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.json.bind.annotation.JsonbVisibility;
import jakarta.json.bind.config.PropertyVisibilityStrategy;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.Version;
import tools.jackson.databind.AnnotationIntrospector;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.VisibilityChecker;
import tools.jackson.databind.util.ClassUtil;

/** Translates JSON-B's annotations for Jackson, whose own annotations have no effect. */
final class JsonbIntrospector extends AnnotationIntrospector {
  private static final long serialVersionUID = 1L;

  @Override
  public Version version() {
    return Version.unknownVersion();
  }

  // Unlike in JSON-B, private fields are properties: omitting one would lose its value.
  @Override
  public VisibilityChecker findAutoDetectVisibility(
      MapperConfig<?> config, AnnotatedClass type, VisibilityChecker defaults) {
    if (JsonbAnnotations.findInScope(type.getRawType(), JsonbVisibility.class) != null) {
      return defaults.with(Visibility.NONE).withCreatorVisibility(Visibility.ANY);
    }
    return BindingRules.isJdkClass(type.getRawType())
        ? defaults
        : defaults
            .withFieldVisibility(Visibility.ANY)
            .withCreatorVisibility(Visibility.ANY)
            .withSetterVisibility(Visibility.PUBLIC_ONLY);
  }

  @Override
  public @Nullable PropertyName findNameForSerialization(MapperConfig<?> config, Annotated member) {
    return isVisibleByStrategy(member) ? PropertyName.USE_DEFAULT : null;
  }

  @Override
  public @Nullable PropertyName findNameForDeserialization(
      MapperConfig<?> config, Annotated member) {
    if (member instanceof AnnotatedParameter parameter) {
      String name = findImplicitPropertyName(config, parameter);
      return name != null && parameter.getOwner().hasAnnotation(JsonbCreator.class)
          ? PropertyName.construct(name)
          : null;
    }
    return findNameForSerialization(config, member);
  }

  private static boolean isVisibleByStrategy(Annotated annotated) {
    JsonbVisibility visibility =
        annotated instanceof AnnotatedMember member
            ? JsonbAnnotations.findInScope(member.getDeclaringClass(), JsonbVisibility.class)
            : null;
    if (visibility == null) {
      return false;
    }
    PropertyVisibilityStrategy strategy = ClassUtil.createInstance(visibility.value(), true);
    return switch (annotated.getAnnotated()) {
      case Field field -> !Modifier.isTransient(field.getModifiers()) && strategy.isVisible(field);
      case Method method ->
          method.getName().matches("(get|set|is).+") && strategy.isVisible(method);
      case null, default -> false;
    };
  }

  @Override
  public @Nullable String findImplicitPropertyName(MapperConfig<?> config, AnnotatedMember member) {
    if (!(member instanceof AnnotatedParameter annotated)) {
      return null;
    }
    Executable creator = (Executable) annotated.getOwner().getMember();
    Parameter parameter = creator.getParameters()[annotated.getIndex()];
    String javaName = parameter.isNamePresent() ? parameter.getName() : "";
    Class<?> owner = creator.getDeclaringClass();
    String name = "";
    if (creator.isAnnotationPresent(JsonbCreator.class)) {
      name = JsonbAnnotations.getJsonName(annotated, javaName);
    } else if (!owner.isRecord()
        && Arrays.stream(owner.getDeclaredConstructors())
            .noneMatch(constructor -> constructor.getParameterCount() == 0)) {
      name = javaName;
    }
    return name.isEmpty() ? null : name;
  }

  @Override
  public JsonCreator.@Nullable Mode findCreatorAnnotation(
      MapperConfig<?> config, Annotated member) {
    return member.hasAnnotation(JsonbCreator.class) ? JsonCreator.Mode.PROPERTIES : null;
  }

  @Override
  public boolean hasIgnoreMarker(MapperConfig<?> config, AnnotatedMember member) {
    return member.hasAnnotation(JsonbTransient.class) && findPropertyAccess(config, member) == null;
  }

  // On a getter or a setter alone, @JsonbTransient leaves the other direction as it is.
  @Override
  public JsonProperty.@Nullable Access findPropertyAccess(
      MapperConfig<?> config, Annotated annotated) {
    if (!(annotated instanceof AnnotatedMember member)
        || !(member.getMember() instanceof Method method)
        || !method.isAnnotationPresent(JsonbTransient.class)) {
      return null;
    }
    var accessors = JsonbAnnotations.streamAccessors(member).toList();
    if (accessors.stream().filter(JsonbIntrospector::isTransient).count() > 1
        || accessors.stream().filter(Method.class::isInstance).count() < 2) {
      return null;
    }
    return method.getParameterCount() == 0
        ? JsonProperty.Access.WRITE_ONLY
        : JsonProperty.Access.READ_ONLY;
  }

  private static boolean isTransient(AnnotatedElement accessor) {
    return accessor.isAnnotationPresent(JsonbTransient.class);
  }

  @Override
  @SuppressWarnings("deprecation") // JsonbProperty.nillable is still part of JSON-B.
  public JsonInclude.Value findPropertyInclusion(MapperConfig<?> config, Annotated annotated) {
    if (!(annotated instanceof AnnotatedMember member)) {
      return JsonInclude.Value.empty();
    }
    JsonbNillable nillable = JsonbAnnotations.findInScope(member, JsonbNillable.class);
    JsonbProperty property = member.getAnnotation(JsonbProperty.class);
    return (nillable != null && nillable.value())
            || (property != null && property.nillable())
            || hasInitialValue(member)
        ? JsonInclude.Value.empty().withValueInclusion(JsonInclude.Include.ALWAYS)
        : JsonInclude.Value.empty();
  }

  // If such a property's null were omitted, the reader would get the initial value.
  private static boolean hasInitialValue(AnnotatedMember member) {
    if (member.getDeclaringClass().isRecord()) {
      return false;
    }
    try {
      Object value = member.getValue(ClassUtil.createInstance(member.getDeclaringClass(), true));
      return value != null && !value.equals(Optional.empty());
    } catch (RuntimeException _) {
      return true;
    }
  }

  @Override
  public @Nullable Object findSerializer(MapperConfig<?> config, Annotated annotated) {
    return CustomMappings.findSerializer(annotated);
  }

  @Override
  public @Nullable Object findDeserializer(MapperConfig<?> config, Annotated annotated) {
    return CustomMappings.findDeserializer(config, annotated);
  }
}
