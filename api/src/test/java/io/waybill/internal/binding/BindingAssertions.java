package io.waybill.internal.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Body;
import io.waybill.WaybillException;
import java.lang.reflect.Type;

final class BindingAssertions {
  private BindingAssertions() {}

  static void assertUnreadable(String body, Type type, String... expectedParts) {
    assertThatThrownBy(() -> Body.of(body).as(type))
        .isInstanceOf(WaybillException.class)
        .hasMessageContainingAll(expectedParts);
  }

  static void assertNotSent(Object value, String... expectedParts) {
    assertThatThrownBy(() -> Body.of(value))
        .isInstanceOf(WaybillException.class)
        .hasMessageContainingAll(expectedParts);
  }

  static void assertRoundTrips(Object value) {
    assertThat((Object) Body.of(value).as(value.getClass()))
        .usingRecursiveComparison()
        .isEqualTo(value);
  }
}
