package io.waybill.internal.binding;

import static io.waybill.internal.binding.BindingAssertions.assertUnreadable;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.adapter.JsonbAdapter;
import jakarta.json.bind.annotation.JsonbCreator;
import jakarta.json.bind.annotation.JsonbDateFormat;
import jakarta.json.bind.annotation.JsonbNillable;
import jakarta.json.bind.annotation.JsonbNumberFormat;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbPropertyOrder;
import jakarta.json.bind.annotation.JsonbSubtype;
import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import jakarta.json.bind.annotation.JsonbTypeDeserializer;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import jakarta.json.bind.annotation.JsonbTypeSerializer;
import jakarta.json.bind.annotation.JsonbVisibility;
import jakarta.json.bind.config.PropertyVisibilityStrategy;
import jakarta.json.bind.serializer.DeserializationContext;
import jakarta.json.bind.serializer.JsonbDeserializer;
import jakarta.json.bind.serializer.JsonbSerializer;
import jakarta.json.bind.serializer.SerializationContext;
import jakarta.json.stream.JsonGenerator;
import jakarta.json.stream.JsonParser;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.net.URI;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares the binding with Yasson, the JSON-B implementation that wrote older stored bodies. */
@SuppressWarnings({"JavaUtilDate", "ArrayRecordComponent", "UnusedVariable"})
public class JsonbCompatibilityTest {
  private static final Jsonb YASSON = JsonbBuilder.create();
  private static final ZonedDateTime TIME =
      ZonedDateTime.parse("2027-03-04T10:00+01:00[Europe/Berlin]");

  public record Times(
      Instant instant,
      ZonedDateTime zoned,
      LocalTime time,
      YearMonth month,
      MonthDay day,
      Duration duration,
      ZoneId zone) {}

  public record LegacyTimes(Date date, Timestamp timestamp, Calendar calendar, TimeZone zone) {}

  public record Point(int x, int y) {}

  public record Containers(
      Optional<String> absent,
      OptionalInt present,
      char[] letters,
      URI link,
      JsonObject tree,
      Map<Point, String> labels,
      Map<Integer, Double> weights) {}

  @JsonbPropertyOrder({"total", "day"})
  public static class Formatted {
    @JsonbProperty("order_no")
    public int number;

    @JsonbDateFormat("dd.MM.yyyy")
    public LocalDate day;

    @JsonbDateFormat(JsonbDateFormat.TIME_IN_MILLIS)
    public Instant at;

    @JsonbNumberFormat(value = "#,##0.00", locale = "de")
    public BigDecimal total;

    @JsonbNillable public String note;
  }

  public record Annotated(
      @JsonbProperty("order_no") int number,
      @JsonbDateFormat("dd.MM.yyyy") LocalDate day,
      @JsonbTransient String secret,
      List<Code> codes) {}

  @JsonbTypeAdapter(CodeAdapter.class)
  public record Code(int value) {}

  public static class CodeAdapter implements JsonbAdapter<Code, String> {
    @Override
    public String adaptToJson(Code code) {
      return "C" + code.value();
    }

    @Override
    public Code adaptFromJson(String text) {
      return new Code(Integer.parseInt(text.substring(1)));
    }
  }

  public static class Bean {
    @JsonbTransient public Thread ignored;
    private String name;
    private String password;

    @JsonbProperty("title")
    public String getName() {
      return name;
    }

    public void setName(String name) {
      this.name = name;
    }

    @JsonbTransient
    public String getPassword() {
      return password;
    }

    public void setPassword(String password) {
      this.password = password;
    }

    public int getLength() {
      return 7;
    }
  }

  public static class Created {
    @JsonbProperty("qty")
    public final int quantity;

    private Created(int quantity) {
      this.quantity = quantity;
    }

    @JsonbCreator
    public static Created of(@JsonbProperty("qty") int value) {
      return new Created(value);
    }
  }

  public static class PointAdapter implements JsonbAdapter<Point, List<Integer>> {
    @Override
    public List<Integer> adaptToJson(Point point) {
      return List.of(point.x(), point.y());
    }

    @Override
    public Point adaptFromJson(List<Integer> pair) {
      return new Point(pair.get(0), pair.get(1));
    }
  }

  public static class PointCodec implements JsonbSerializer<Point>, JsonbDeserializer<Point> {
    @Override
    public void serialize(Point point, JsonGenerator generator, SerializationContext context) {
      generator.writeStartObject().write("at", point.x() + "/" + point.y()).writeEnd();
    }

    @Override
    public Point deserialize(JsonParser parser, DeserializationContext context, Type type) {
      String[] parts = parser.getObject().getString("at").split("/", -1);
      return new Point(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
    }
  }

  public static class Custom {
    @JsonbTypeAdapter(PointAdapter.class)
    public Point from = new Point(0, 0);

    @JsonbTypeSerializer(PointCodec.class)
    @JsonbTypeDeserializer(PointCodec.class)
    public Point to = new Point(0, 0);
  }

  @JsonbTypeInfo(key = "kind", value = @JsonbSubtype(alias = "dog", type = Dog.class))
  public interface Animal {}

  public record Dog(String name) implements Animal {}

  public record Kennel(List<Animal> animals) {}

  public static class FieldsOnly implements PropertyVisibilityStrategy {
    @Override
    public boolean isVisible(Field field) {
      return !field.getName().equals("hidden");
    }

    @Override
    public boolean isVisible(Method method) {
      return false;
    }
  }

  @JsonbVisibility(FieldsOnly.class)
  public static class Restricted {
    private int shown;
    private int hidden;

    public int getComputed() {
      return 1;
    }
  }

  static Stream<Object> createValues() {
    var formatted = new Formatted();
    formatted.number = 7;
    formatted.day = TIME.toLocalDate();
    formatted.at = TIME.toInstant();
    formatted.total = new BigDecimal("1234.50");
    var custom = new Custom();
    custom.from = new Point(1, 2);
    custom.to = new Point(3, 4);
    var restricted = new Restricted();
    restricted.shown = 2;
    var bean = new Bean();
    bean.setName("Faust");
    return Stream.of(
        new Times(
            TIME.toInstant(),
            TIME,
            TIME.toLocalTime(),
            YearMonth.from(TIME),
            MonthDay.from(TIME),
            Duration.ofMinutes(90),
            TIME.getZone()),
        new Containers(
            Optional.empty(),
            OptionalInt.of(3),
            new char[] {'a', 'é'},
            URI.create("https://example.org/a"),
            Json.createObjectBuilder().add("a", new BigDecimal("1.10")).addNull("b").build(),
            Map.of(new Point(1, 2), "home"),
            Map.of(7, 0.1)),
        formatted,
        new Annotated(7, TIME.toLocalDate(), null, List.of(new Code(5))),
        new Kennel(List.of(new Dog("Rex"))),
        Created.of(3),
        bean,
        custom,
        restricted);
  }

  @ParameterizedTest
  @MethodSource("createValues")
  void writesAndReadsWhatYassonWrites(Object value) {
    String json = YASSON.toJson(value);
    assertThat(Body.of(value).text()).isEqualTo(json);
    assertThat((Object) Body.of(json).as(value.getClass()))
        .usingRecursiveComparison()
        .withEqualsForFields(Object::equals, "tree")
        .isEqualTo(value);
  }

  @Test
  void legacyDateTypesKeepTheirFormat() {
    var value =
        new LegacyTimes(
            Date.from(TIME.toInstant()),
            Timestamp.from(TIME.toInstant().plusNanos(1000)),
            GregorianCalendar.from(TIME),
            TimeZone.getTimeZone("Europe/Berlin"));
    String json = YASSON.toJson(value);
    assertThat(Body.of(value).text()).isEqualTo(json);
    assertThat(Body.of(json).as(LegacyTimes.class))
        .isEqualTo(YASSON.fromJson(json, LegacyTimes.class));
  }

  @Test
  void mapBodyKeepsItsJson() {
    var entries = new HashMap<String, Object>(Map.of("b", new byte[] {1, -1}, "c", 'x', "f", 0.1f));
    entries.putAll(Map.of("d", 1e10, "e", 1e-7, "l", Long.MAX_VALUE, "s", "é🌱\n\u001f/"));
    entries.put("n", null);
    assertThat(Body.map(entries).text()).isEqualTo(YASSON.toJson(entries));
  }

  @Test
  void annotationOnAGetterLeavesReadingAsItIs() {
    Bean bean = Body.of("{\"name\":\"Faust\",\"password\":\"p\"}").as(Bean.class);
    assertThat(bean.getName()).isEqualTo("Faust");
    assertThat(bean.getPassword()).isEqualTo("p");
    assertThat(Body.of(bean).text()).doesNotContain("password");
    assertThat(Body.of(new Annotated(1, null, "s", null)).text()).isEqualTo("{\"order_no\":1}");
  }

  @Test
  void formatsAndAdaptersAreStrictToo() {
    assertUnreadable("{\"day\":\"31.02.2027\"}", Formatted.class, "field day", "31.02.2027");
    assertUnreadable("{\"total\":\"12,50 or 13\"}", Formatted.class, "field total", "12,50 or 13");
    assertUnreadable("{\"total\":\"12.50\"}", Formatted.class, "field total", "12.50");
    assertUnreadable("{\"from\":[1,2.7]}", Custom.class, "field from[1]", "2.7");
  }
}
