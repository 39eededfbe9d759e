package io.waybill.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageUrlsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "//example.invalid",
        "https://example.invalid/waybill/",
        "/waybill/../x",
        "/waybill/\r\nA: b",
        "/waybill/\\x"
      })
  void formNeverRedirectsOutsideThePages(String address) {
    assertThat(PageUrls.toLocalUrl(address)).isEqualTo("/waybill/");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/waybill/jobs?q=queue:a%20b&state=failed", "/waybill/queues/audit@prices.eu"})
  void formRedirectsToAnyLocalPage(String address) {
    assertThat(PageUrls.toLocalUrl(address)).isEqualTo(address);
  }
}
