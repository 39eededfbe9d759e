package io.waybill.internal.binding;

import static io.waybill.internal.binding.BindingAssertions.assertNotSent;
import static io.waybill.internal.binding.BindingAssertions.assertRoundTrips;
import static io.waybill.internal.binding.BindingAssertions.assertUnreadable;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"UnusedVariable", "FieldCanBeFinal", "ClassCanBeStatic"})
class JsonRoundTripTest {
  record Money(BigDecimal amount, Currency currency) {
    Money(String amount) {
      this(new BigDecimal(amount), Currency.getInstance("EUR"));
    }
  }

  record Page<T>(List<T> items, T first) {}

  sealed interface Payment {}

  record Card(String number, Money total) implements Payment {}

  record Voucher() implements Payment {}

  record Split(List<Payment> parts) implements Payment {}

  enum Cash implements Payment {
    COINS,
    NOTES {}
  }

  sealed interface Result<T> {}

  record Ok<T>(T value) implements Result<T> {}

  record Err<T>(String reason) implements Result<T> {}

  record Signatures(Page<Money> page, List<Payment> payments, Result<Money> result) {}

  static class Account {
    private String owner;
    private String status = "new";
    private final List<Money> entries = new ArrayList<>();
    private transient Thread cache;
  }

  static class Savings extends Account {
    int rate;
  }

  static final class Immutable {
    private final int count;

    Immutable(int count) {
      this.count = count;
    }
  }

  static final class Misnamed {
    private final int count;

    Misnamed(int initial) {
      count = initial;
    }
  }

  class Inner {
    int count;
  }

  record Holder(Account account, Runnable task, BitSet bits) {}

  record Prices(Map<Money, Payment> byAmount, Map<Currency, Cash> byCurrency) {}

  static class Node {
    Node next;
  }

  private static final Money PRICE = new Money("19.90");

  @Test
  void moneyKeepsItsScaleAndCurrency() {
    assertThat(Body.of(PRICE).text()).isEqualTo("{\"amount\":19.90,\"currency\":\"EUR\"}");
    assertThat(Body.of(PRICE).as(Money.class)).isEqualTo(PRICE);
  }

  @Test
  void genericTypesAreReadByTheWorkersSignature() {
    var page = new Page<>(List.of(PRICE), PRICE);
    List<Payment> payments =
        List.of(new Card("4", PRICE), new Split(List.of(new Voucher(), Cash.NOTES)), Cash.COINS);
    List<Object> values = List.of(page, payments, new Ok<>(PRICE));
    for (int i = 0; i < values.size(); i++) {
      assertThat(
              Body.of(values.get(i)).as(Signatures.class.getRecordComponents()[i].getGenericType()))
          .isEqualTo(values.get(i));
    }
  }

  @Test
  void sealedTypeIsSelectedByItsTypeField() {
    assertThat(Body.of(new Voucher()).text()).isEqualTo("{\"@type\":\"Voucher\"}");
    String json = "{\"total\":{\"amount\":19.90,\"currency\":\"eur\"},\"@type\":\"card\"}";
    assertThat(Body.of(json).as(Payment.class)).isEqualTo(new Card(null, PRICE));
    assertThat(Body.of("{\"number\":\"4\"}").as(Card.class)).isEqualTo(new Card("4", null));
    assertUnreadable("{\"number\":\"4\"}", Payment.class, "\"@type\" is missing", "Card");
    assertUnreadable("{\"@type\":\"Cheque\"}", Payment.class, "field @type", "Cheque");
    assertUnreadable("{\"@type\":\"Voucher\"}", Card.class, "field @type", "Voucher");
  }

  @Test
  void privateFieldsAndNullsOverInitialValuesRoundTrip() {
    var account = new Account();
    account.owner = "Müller";
    account.status = null;
    account.entries.add(PRICE);
    assertRoundTrips(account);
    assertRoundTrips(new Immutable(3));
    assertRoundTrips(new Holder(account, null, null));
  }

  @Test
  void mapsRoundTripWithAnyKeyType() {
    var prices = new Prices(Map.of(PRICE, new Voucher()), Map.of(PRICE.currency(), Cash.NOTES));
    assertThat(Body.of(prices).as(Prices.class)).isEqualTo(prices);
  }

  @Test
  void valueThatAWorkerCouldNotReadIsRefusedAtTheSender() {
    assertNotSent(new Holder(new Savings(), null, null), "field account", "Savings", "sealed");
    assertNotSent(new Holder(null, () -> {}, null), "field task", "Runnable");
    assertNotSent(new Holder(null, null, new BitSet()), "field bits", "@JsonbTypeAdapter");
    assertNotSent(new Misnamed(1), "initial");
    assertNotSent(List.of(new Inner()), "Inner");
    assertNotSent("cut \uD83C", "unpaired surrogate at index 4");
    var cycle = new Node();
    cycle.next = new Node();
    cycle.next.next = cycle;
    assertNotSent(cycle, "depth");
  }
}
