package io.waybill.server.queue;

import io.waybill.Setting;
import io.waybill.WaybillException;
import io.waybill.wire.selector.SelectorValidator;
import io.waybill.wire.selector.TokenizedSelector;

/** Translates a JMS selector into an Artemis core filter. */
public final class JmsSelectors {
  private static final int MAX_SELECTOR_LENGTH = 4000;

  private JmsSelectors() {}

  /**
   * Throws if {@code selector} is invalid. A blank selector gives an empty filter, which matches
   * every message.
   */
  public static String toCoreFilter(String selector) {
    if (selector.length() > MAX_SELECTOR_LENGTH) {
      throw WaybillException.tooLarge("it is longer than %d characters", MAX_SELECTOR_LENGTH)
          .inField(Setting.SELECTOR.key());
    }
    SelectorValidator.validateSelector(selector);
    return TokenizedSelector.toCoreFilter(selector);
  }
}
