package io.waybill.wire.message;

import io.waybill.Property;
import java.util.Map;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;

/**
 * Internal duplicates of a job's unique key and debounce. A relay that copies every header copies
 * them too, which distinguishes an inherited value from one that the relay set itself.
 */
public final class OriginalOptions {
  private static final Map<SimpleString, SimpleString> DUPLICATE_NAMES =
      Map.of(
          SimpleString.of(Property.UNIQUE_KEY),
          SimpleString.of(InternalProperties.PREFIX + "OriginalUniqueKey"),
          SimpleString.of(Property.DEBOUNCE),
          SimpleString.of(InternalProperties.PREFIX + "OriginalDebounce"));

  private OriginalOptions() {}

  static void recordOptions(Message message) {
    DUPLICATE_NAMES.forEach((name, duplicateName) -> {
      Object value = message.getObjectProperty(name);
      if (value != null) {
        message.putStringProperty(duplicateName, SimpleString.of(value.toString()));
      }
    });
  }

  /** Removes each option that still has the value of the job that it was copied from. */
  public static void removeInheritedOptions(Message message) {
    DUPLICATE_NAMES.forEach((name, duplicateName) -> {
      Object original = message.getObjectProperty(duplicateName);
      if (original != null
          && original.toString().equals(String.valueOf(message.getObjectProperty(name)))) {
        message.removeProperty(name);
      }
    });
  }
}
