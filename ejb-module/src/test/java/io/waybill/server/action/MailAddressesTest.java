package io.waybill.server.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.mail.internet.InternetAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailAddressesTest {
  @ParameterizedTest
  @CsvSource({
    "info@bücher.example, info@xn--bcher-kva.example",
    "Jörg <info@BÜCHER.example>, info@xn--bcher-kva.example",
    "info@bu\u0308cher.example, info@xn--bcher-kva.example",
    "info@भारत.example, info@xn--h2brj9c.example",
    "\u00a0info@example.org\u200b, info@example.org",
    "michał@example.org, michał@example.org",
    "\"a;$1@ü\" <info@example.org>, info@example.org"
  })
  void addressIsNormalized(String text, String expected) {
    assertThat(MailAddresses.parseList("to", text))
        .extracting(InternetAddress::getAddress)
        .containsExactly(expected);
  }

  @Test
  void domainWithTwoAsciiFormsIsRejected() {
    assertThatThrownBy(() -> MailAddresses.parseList("cc", "info@straße.example"))
        .hasMessageStartingWith("cc: the domain \"straße.example\"");
  }
}
