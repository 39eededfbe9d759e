package io.waybill.server.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.WaybillException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TargetUrlTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          http://my_shop:81/a%2Fb?c=d, http://my_shop:81,             /a%2Fb?c=d, http://my_shop:81/***
          HTTPS://shop.example,        https://shop.example,          /,          HTTPS://shop.example
          https://shop.example/,       https://shop.example,          /,          https://shop.example/
          https://shop.example?key=1,  https://shop.example,          /?key=1,    https://shop.example/***
          https://shop.example/#key,   https://shop.example,          /,          https://shop.example/***
          http://[::1]:81//ü,          http://[::1]:81,               //%C3%BC,   http://[::1]:81/***
          http://bücher.example/a,     http://xn--bcher-kva.example,  /a,         http://bücher.example/***
          """)
  void urlIsParsedAndMasked(String text, String origin, String pathAndQuery, String masked) {
    TargetUrl url = TargetUrl.parse(text);

    assertThat(url.origin().toURI()).isEqualTo(origin);
    assertThat(url.pathAndQuery()).isEqualTo(pathAndQuery);
    assertThat(TargetUrl.maskPath(text)).isEqualTo(masked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "shop.example/hidden",
        "ftp://shop.example/hidden",
        "http:///hidden",
        "http://:80/hidden",
        "http://shop.example:70000/hidden",
        "http://me:hidden@my_shop/",
        "http://shop.example/hidden path"
      })
  void invalidUrlIsRejectedWithoutBeingQuoted(String text) {
    assertThatThrownBy(() -> TargetUrl.parse(text))
        .isInstanceOf(WaybillException.class)
        .hasMessageNotContaining("hidden");
  }
}
