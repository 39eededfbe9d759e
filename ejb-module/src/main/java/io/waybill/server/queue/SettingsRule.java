package io.waybill.server.queue;

import io.waybill.QueueSettings;

/** Validates a queue's settings. Every CDI bean of this type is called before they are saved. */
public interface SettingsRule {
  /** Throws a {@code WaybillException} that names the invalid setting. */
  void validateSettings(String queue, QueueSettings settings);
}
