package io.waybill.internal.binding.json;

import io.waybill.internal.binding.BindingRules;
import jakarta.json.bind.annotation.JsonbSubtype;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The subtypes of a type that is sealed or has {@link JsonbTypeInfo}.
 *
 * @param key the discriminator field, whose value is a name in {@code classes}
 */
record Subtypes(String key, Map<String, Class<?>> classes) {
  private static final String DEFAULT_KEY = "@type";

  /** Null if a value of the type is always read as that type itself. */
  static @Nullable Subtypes findForType(Class<?> type) {
    Map<String, Class<?>> classes = new TreeMap<>();
    List<JsonbTypeInfo> typeInfos = findTypeInfos(type);
    String key = DEFAULT_KEY;
    if (typeInfos.isEmpty()) {
      streamPermitted(type).forEach(subtype -> classes.put(getSealedName(subtype), subtype));
    } else {
      key = getKey(typeInfos.getFirst());
      for (JsonbSubtype subtype : typeInfos.getFirst().value()) {
        if (type.isAssignableFrom(subtype.type())) {
          classes.put(subtype.alias(), subtype.type());
        }
      }
    }
    return classes.values().stream().allMatch(type::equals) ? null : new Subtypes(key, classes);
  }

  /** The discriminator fields that an instance of the class has, outermost first. */
  static Map<String, String> getDiscriminators(Class<?> type) {
    Map<String, String> fields = new LinkedHashMap<>();
    List<JsonbTypeInfo> typeInfos = findTypeInfos(type);
    for (JsonbTypeInfo typeInfo : typeInfos.reversed()) {
      Arrays.stream(typeInfo.value())
          .filter(subtype -> subtype.type().isAssignableFrom(type))
          .reduce((first, second) -> first.type().isAssignableFrom(second.type()) ? second : first)
          .ifPresent(subtype -> fields.put(getKey(typeInfo), subtype.alias()));
    }
    if (typeInfos.isEmpty() && streamSiblings(type).anyMatch(type::equals)) {
      fields.put(DEFAULT_KEY, getSealedName(type));
    }
    return fields;
  }

  /** Whether a reader of the declared type selects the actual one. */
  static boolean canSelect(Class<?> declared, Class<?> actual) {
    Subtypes subtypes = findForType(declared);
    return declared == actual
        || (subtypes != null
            && subtypes.classes.values().stream()
                .anyMatch(subtype -> subtype != declared && canSelect(subtype, actual)));
  }

  /** The constants of the subtypes that are enums, without those whose name is ambiguous. */
  Map<String, Enum<?>> getEnumConstants() {
    List<Enum<?>> constants = new ArrayList<>();
    for (Class<?> subtype : classes.values()) {
      for (Object constant : subtype.isEnum() ? subtype.getEnumConstants() : new Object[0]) {
        constants.add((Enum<?>) constant);
      }
    }
    return BindingRules.indexUniquely(constants, Enum::name);
  }

  private static String getKey(JsonbTypeInfo typeInfo) {
    return typeInfo.key().isEmpty() ? DEFAULT_KEY : typeInfo.key();
  }

  private static String getSealedName(Class<?> type) {
    boolean isAmbiguous =
        streamSiblings(type)
            .anyMatch(other -> other != type && other.getSimpleName().equals(type.getSimpleName()));
    return isAmbiguous ? type.getName() : type.getSimpleName();
  }

  private static Stream<Class<?>> streamSiblings(Class<?> type) {
    return streamSupertypes(type).flatMap(Subtypes::streamPermitted);
  }

  /** The concrete classes of a sealed hierarchy. */
  private static Stream<Class<?>> streamPermitted(Class<?> type) {
    if (!type.isSealed() || type.isEnum() || BindingRules.isJdkClass(type)) {
      return Stream.empty();
    }
    Stream<Class<?>> descendants =
        Arrays.stream(type.getPermittedSubclasses())
            .flatMap(subtype -> Stream.concat(Stream.of(subtype), streamPermitted(subtype)));
    return Stream.concat(Stream.of(type), descendants)
        .filter(subtype -> subtype.isEnum() || !Modifier.isAbstract(subtype.getModifiers()));
  }

  private static List<JsonbTypeInfo> findTypeInfos(Class<?> type) {
    return streamSupertypes(type)
        .filter(supertype -> supertype.isAnnotationPresent(JsonbTypeInfo.class))
        .map(supertype -> supertype.getAnnotation(JsonbTypeInfo.class))
        .toList();
  }

  /** The type itself first. */
  private static Stream<Class<?>> streamSupertypes(Class<?> type) {
    Stream<Class<?>> parents =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()));
    return Stream.concat(Stream.of(type), parents.flatMap(Subtypes::streamSupertypes)).distinct();
  }
}
