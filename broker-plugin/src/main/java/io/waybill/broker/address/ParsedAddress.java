package io.waybill.broker.address;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.activemq.artemis.utils.CompositeAddress;

/**
 * An address without the prefixes that other brokers and clients use, such as {@code /queue/}.
 *
 * @param name the queue, topic or subscription name, in lower case
 * @param hasWaybillPrefix whether one of the prefixes is {@code waybill}
 */
record ParsedAddress(String name, boolean hasWaybillPrefix, boolean hasTopicPrefix) {
  // The repetition is bounded because the regex engine recurses for each one.
  private static final Pattern PREFIXES =
      Pattern.compile(
          "/*+((?:(?:java|jms|(?:temp-?)?(?:queue|topic)s?)[./:]++){0,12})(waybill[./:]++)?");

  static ParsedAddress parse(String address) {
    String key = address.strip().toLowerCase(Locale.ROOT);
    Matcher prefixes = PREFIXES.matcher(key);
    prefixes.lookingAt();
    return new ParsedAddress(
        CompositeAddress.extractQueueName(key.substring(prefixes.end())).strip(),
        prefixes.group(2) != null,
        prefixes.group(1).contains("topic"));
  }
}
