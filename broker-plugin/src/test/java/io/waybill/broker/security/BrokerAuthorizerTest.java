package io.waybill.broker.security;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrokerAuthorizerTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "waybill.ledger",
        "jms.queue.waybill.orders",
        "jms.topic.waybill.prices::a@prices",
        "theirs::waybill.audit",
        "#",
        "*.ledger",
        "jms.#",
        "jms.*.*.orders"
      })
  void waybillAddressesAreClosedToOtherApplications(String target) {
    assertThat(BrokerAuthorizer.isRestrictedToWaybillUsers(target)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"jms.queue.billing", "billing.#", "jms.queue.billing.*", "*", "waybills"})
  void anotherApplicationsAddressesAreLeftToTheBroker(String target) {
    assertThat(BrokerAuthorizer.isRestrictedToWaybillUsers(target)).isFalse();
  }
}
