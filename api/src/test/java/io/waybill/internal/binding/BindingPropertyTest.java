package io.waybill.internal.binding;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import io.waybill.WaybillException;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlRootElement;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Whatever binds equals what was sent. */
public class BindingPropertyTest {
  sealed interface Value {}

  record Money(BigDecimal amount, Currency currency) implements Value {}

  record Measurement(double wide, float narrow, long count, char unit) implements Value {}

  record Event(ZonedDateTime time, String text) implements Value {}

  record Group(List<Value> items, Map<String, Integer> counts) implements Value {}

  @XmlRootElement
  public static class Fields {
    public byte tiny;
    public short small;
    public int medium;
    public long large;
    public String text;
    @XmlAttribute public String label;
    public byte[] bytes;
  }

  private static final Map<String, Integer> BIT_COUNTS =
      Map.of("tiny", 8, "small", 16, "medium", 32, "large", 64);

  @Property(seed = "13", tries = 500)
  void sentValueIsReadBackEqual(@ForAll("createValues") Value value) {
    assertThat(Body.of(value).as(Value.class)).isEqualTo(value);
  }

  @Property(seed = "13", tries = 300)
  void numberBindsIfAndOnlyIfTheFieldHoldsIt(@ForAll("createNumbers") BigDecimal sent)
      throws ReflectiveOperationException {
    for (var entry : BIT_COUNTS.entrySet()) {
      String field = entry.getKey();
      boolean fits =
          sent.stripTrailingZeros().scale() <= 0
              && sent.toBigInteger().bitLength() < entry.getValue();
      for (String format : List.of("{\"%1$s\":%2$s}", "<fields><%1$s>%2$s</%1$s></fields>")) {
        String body = format.formatted(field, sent);
        if (fits) {
          Object bound = Fields.class.getField(field).get(Body.of(body).as(Fields.class));
          assertThat(new BigDecimal(bound.toString())).isEqualByComparingTo(sent);
        } else {
          BindingAssertions.assertUnreadable(body, Fields.class, field, sent.toString());
        }
      }
    }
  }

  @Property(seed = "13", tries = 300)
  void textAndBytesRoundTripOrAreRefusedAtTheSender(
      @ForAll("createTexts") String text, @ForAll byte[] bytes) {
    var sent = new Fields();
    sent.text = text;
    sent.label = text;
    sent.bytes = bytes;
    BindingAssertions.assertRoundTrips(sent);
    Body xml;
    try {
      xml = Body.xml(sent);
    } catch (WaybillException e) {
      assertThat(e).hasMessageContaining("XML cannot hold the character");
      return;
    }
    assertThat(xml.as(Fields.class)).usingRecursiveComparison().isEqualTo(sent);
  }

  @Provide
  Arbitrary<BigDecimal> createNumbers() {
    return Combinators.combine(
            Arbitraries.of(0, 7, 15, 31, 32, 63, 64),
            Arbitraries.integers().between(-2, 2),
            Arbitraries.of(1, -1),
            Arbitraries.of("0", "0.0", "0.5", "0.0000000000000000001"))
        .as((exponent, offset, sign, fraction) ->
            new BigDecimal(BigInteger.TWO.pow(exponent).multiply(BigInteger.valueOf(sign)))
                .add(BigDecimal.valueOf(offset))
                .add(new BigDecimal(fraction)));
  }

  @Provide
  Arbitrary<String> createTexts() {
    Arbitrary<String> special =
        Arbitraries.of(
            " ", "\t", "\r", "\n", "\0", "\"", "\\", "<", "&", "]]>", "🌱", "\uD83C", "\uDF31");
    return Arbitraries.oneOf(special, Arbitraries.strings().ofMaxLength(3))
        .list()
        .ofMaxSize(5)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<Value> createValues() {
    Arbitrary<Value> money =
        Combinators.combine(
                Arbitraries.bigIntegers(),
                Arbitraries.integers().between(-5, 30),
                Arbitraries.of(
                    Currency.availableCurrencies()
                        .sorted(Comparator.comparing(Currency::getCurrencyCode))
                        .toList()))
            .as((digits, scale, currency) -> new Money(new BigDecimal(digits, scale), currency));
    Arbitrary<Value> measurement =
        Combinators.combine(Arbitraries.longs(), Arbitraries.integers(), Arbitraries.chars())
            .as((wideBits, narrowBits, unit) ->
                new Measurement(
                    Double.longBitsToDouble(wideBits),
                    Float.intBitsToFloat(narrowBits),
                    wideBits,
                    unit));
    Arbitrary<Value> event =
        Combinators.combine(
                Arbitraries.longs().between(-(1L << 40), 1L << 40),
                Arbitraries.integers().between(0, 999_999_999),
                Arbitraries.of("UTC", "Z", "+05:45", "Europe/Berlin", "America/St_Johns"),
                createTexts().injectNull(0.1))
            .as((second, nanos, zone, text) ->
                new Event(Instant.ofEpochSecond(second, nanos).atZone(ZoneId.of(zone)), text));
    Arbitrary<Value> leaf = Arbitraries.oneOf(money, measurement, event);
    return Arbitraries.recursive(
        () -> leaf,
        inner ->
            Combinators.combine(
                    inner.list().ofMaxSize(3),
                    Arbitraries.maps(createTexts(), Arbitraries.integers()).ofMaxSize(2))
                .as(Group::new),
        0,
        2);
  }
}
