package io.waybill.internal.binding;

import io.waybill.internal.text.Strings;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules and error texts that JSON and XML binding share. */
public final class BindingRules {
  private static final int MAX_QUOTED_LENGTH = 100;

  // A leading underscore is significant: "_id" and "id" are usually different fields.
  private static final Pattern WORD_SEPARATOR = Pattern.compile("(?<=[^_ -])[_ -]");

  private BindingRules() {}

  /** The form in which {@code Order_ID}, {@code order-id} and {@code orderId} are equal. */
  public static String normalizeName(String name) {
    return WORD_SEPARATOR.matcher(name.strip()).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** Indexes the values by key, and omits each key that several values have. */
  public static <K, V> Map<K, V> indexUniquely(Collection<V> values, Function<V, K> getKey) {
    Map<K, V> index = new HashMap<>();
    Set<K> ambiguousKeys = new HashSet<>();
    for (V value : values) {
      K key = getKey.apply(value);
      if (index.put(key, value) != null) {
        ambiguousKeys.add(key);
      }
    }
    index.keySet().removeAll(ambiguousKeys);
    return index;
  }

  /** Whether the class is part of the JDK, whose private state cannot be bound. */
  public static boolean isJdkClass(Class<?> type) {
    String module = type.getModule().getName();
    return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
  }

  /** The value as an error message shows it. */
  public static String quoteValue(@Nullable Object value) {
    String text = Strings.truncate(String.valueOf(value), MAX_QUOTED_LENGTH);
    return value instanceof CharSequence ? '"' + text + '"' : text;
  }

  /** The error for an object that has fields, none of which its type declares. */
  public static String describeUnknownFields(String firstName, Collection<String> expectedNames) {
    return "no field is known: found %s, expected any of %s"
        .formatted(quoteValue(firstName), expectedNames.stream().sorted().toList());
  }
}
