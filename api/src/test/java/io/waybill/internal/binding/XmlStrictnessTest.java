package io.waybill.internal.binding;

import static io.waybill.internal.binding.BindingAssertions.assertUnreadable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Body;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlElementWrapper;
import jakarta.xml.bind.annotation.XmlEnumValue;
import jakarta.xml.bind.annotation.XmlList;
import jakarta.xml.bind.annotation.XmlRootElement;
import jakarta.xml.bind.annotation.XmlSchemaType;
import jakarta.xml.bind.annotation.XmlSeeAlso;
import jakarta.xml.bind.annotation.XmlValue;
import jakarta.xml.bind.annotation.adapters.XmlAdapter;
import jakarta.xml.bind.annotation.adapters.XmlJavaTypeAdapter;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("UnusedVariable")
public class XmlStrictnessTest {
  public enum Status {
    OPEN,
    @XmlEnumValue("on-hold")
    HELD
  }

  public static class Price {
    @XmlAttribute public String currency;
    @XmlValue public BigDecimal amount;
  }

  @XmlSeeAlso(Refill.class)
  public static class Line {
    public short count;
  }

  public static class Refill extends Line {
    public int days;
  }

  public static class DayAdapter extends XmlAdapter<String, LocalDate> {
    @Override
    public LocalDate unmarshal(String text) {
      return LocalDate.parse(text);
    }

    @Override
    public String marshal(LocalDate day) {
      return day.toString();
    }
  }

  @XmlRootElement
  public static class Claim {
    @XmlAttribute public int version;
    @XmlAttribute public String note;
    public String drug;
    public int quantity;
    public boolean rush;
    public Double weight;
    public char grade;
    public byte[] scan;
    public Date filed;
    public Instant unadapted;
    public Price price;
    public Map<String, Integer> stock = new HashMap<>();
    @XmlList public List<Integer> sizes;

    @XmlSchemaType(name = "string")
    public Status status;

    @XmlElement(defaultValue = "1")
    public int copies;

    @XmlJavaTypeAdapter(DayAdapter.class)
    public LocalDate day;

    @XmlElementWrapper
    @XmlElement(name = "line")
    public List<Line> lines = new ArrayList<>();
  }

  @XmlRootElement
  public static class Unmapped {
    private int quantity;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <quantity>9999999999</quantity> | field quantity: "9999999999"
          <quantity>1 2</quantity> | field quantity: "1 2"
          <quantity>1-2</quantity> | field quantity: "1-2"
          <quantity/> | field quantity: ""
          <quantity>1</quantity><quantity>2</quantity> | field quantity: <quantity> occurs twice
          <rush>yes</rush> | field rush: "yes"
          <status>closed</status> | field status: "closed"
          <weight>1e999</weight> | field weight: "1e999"
          <grade>70000</grade> | field grade: "70000"
          <scan>?!</scan> | field scan: "?!"
          <filed>yesterday</filed> | field filed: "yesterday"
          <day>2027-02-30</day> | field day: "2027-02-30"
          <unadapted>2027-01-01T00:00:00Z</unadapted> | @XmlJavaTypeAdapter
          <drug>a<b>c</b></drug> | field drug: found the element <b>
          <price>1,50</price> | field price: "1,50"
          <sizes>1 9999999999</sizes> | field sizes: "9999999999"
          <stock><entry><key>a</key><value>2.7</value></entry></stock> | field stock.entry.value: "2.7"
          <lines><line><count>70000</count></line></lines> | field lines.line.count: "70000"
          <lines><item/></lines> | field lines: no field is known: found "item"
          <amount>5</amount> | no field is known: found "amount"
          five | found the text "five"
          """)
  void contentThatDoesNotFitFailsWithFieldAndValue(String content, String expected) {
    assertUnreadable("<claim>" + content + "</claim>", Claim.class, expected);
  }

  @Test
  void attributesAndSubtypesAreCheckedToo() {
    assertUnreadable("<claim version='1 2'/>", Claim.class, "field version: \"1 2\"");
    assertUnreadable(
        """
        <claim xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'>
          <lines><line xsi:type='refill'><days>9999999999</days></line></lines>
        </claim>\
        """,
        Claim.class,
        "field lines.line.days");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<claim version='2'><rush>true</rush><status>OPEN</status><copies>1</copies></claim>",
        "<claim version=' +2 '><rush>True</rush><status> open </status><copies/><weight/></claim>",
        "<Claim Version='2.0'><Rush>1</Rush><new><rush>x</rush></new><STATUS>Open</STATUS><copies/></Claim>"
      })
  void evidentSpellingsBindAlike(String xml) {
    assertThat(Body.of(xml).as(Claim.class))
        .extracting("version", "rush", "status", "copies", "weight")
        .containsExactly(2, true, Status.OPEN, 1, null);
  }

  @Test
  void annotatedClassRoundTrips() {
    var claim = new Claim();
    claim.note = "a\tb\r\nc";
    claim.status = Status.HELD;
    claim.weight = Double.NEGATIVE_INFINITY;
    claim.scan = new byte[] {1, -1};
    claim.day = LocalDate.of(2027, 3, 4);
    claim.price = new Price();
    claim.price.amount = new BigDecimal("19.90");
    claim.price.currency = "EUR";
    claim.sizes = List.of(1, 2);
    claim.stock.put("a", 3);
    var refill = new Refill();
    refill.days = 30;
    claim.lines.addAll(List.of(new Line(), refill));
    assertThat(Body.xml(claim).as(Claim.class)).usingRecursiveComparison().isEqualTo(claim);
  }

  @Test
  void valueThatXmlWouldAlterIsRefusedAtTheSender() {
    assertThatThrownBy(() -> Body.xml(new Unmapped())).hasMessageContaining("field quantity");
    var claim = new Claim();
    claim.drug = "\u0001";
    assertThatThrownBy(() -> Body.xml(claim)).hasMessageContaining("U+0001");
    claim.drug = null;
    claim.lines.add(new Line() {});
    assertThatThrownBy(() -> Body.xml(claim)).hasMessageContaining("@XmlSeeAlso");
    claim.lines.clear();
    claim.unadapted = Instant.EPOCH;
    assertThatThrownBy(() -> Body.xml(claim)).hasMessageContaining("@XmlJavaTypeAdapter");
  }
}
