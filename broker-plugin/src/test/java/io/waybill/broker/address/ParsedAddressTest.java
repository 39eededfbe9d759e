package io.waybill.broker.address;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParsedAddressTest {
  @ParameterizedTest
  @CsvSource({
    "Orders, orders, false, false",
    "/queue/orders, orders, false, false",
    "java:/jms/queue/orders, orders, false, false",
    "topic://prices, prices, false, true",
    "' jms.queue.waybill.orders.eu ', orders.eu, true, false",
    "jms.tempqueue.waybill.orders, orders, true, false",
    "/topic/jms.topic.waybill.prices::audit@prices, audit@prices, true, true",
    "waybill-replies.shop, waybill-replies.shop, false, false",
    "queued, queued, false, false"
  })
  void prefixesAreSeparatedFromTheName(
      String address, String name, boolean hasWaybillPrefix, boolean hasTopicPrefix) {
    assertThat(ParsedAddress.parse(address))
        .isEqualTo(new ParsedAddress(name, hasWaybillPrefix, hasTopicPrefix));
  }

  @Test
  void longRunOfPrefixesDoesNotOverflowTheStack() {
    assertThat(ParsedAddress.parse("jms.".repeat(100_000)).hasWaybillPrefix()).isFalse();
  }
}
