package io.waybill;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.xml.bind.annotation.XmlRootElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

public class XmlBindingTest {
  @XmlRootElement
  public static class Claim {
    public String drug = "";
    public int quantity;
  }

  @Test
  void xmlBodyRoundTrips() {
    var claim = new Claim();
    claim.drug = "<é> & 🌱";
    Body body = Body.xml(claim);
    assertThat(body.contentType()).isEqualTo("application/xml");
    assertThat(body.as(Claim.class).drug).isEqualTo(claim.drug);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<claim><quantity>3</quantity></claim>",
        "\uFEFF\r\n <?xml version='1.0' encoding='ISO-8859-1'?><claim><quantity> 3 </quantity></claim>",
        "<claim><addedLater/><quantity>3</quantity></claim>",
        "{\"quantity\": 3}"
      })
  void equivalentDocumentsBindToTheSameValue(String text) {
    assertThat(Body.of(text).as(Claim.class).quantity).isEqualTo(3);
  }

  @Test
  void bytesAreReadInTheCharsetOfTheirContentTypeOrElseOfTheirDeclaration() {
    String claim = "<claim><drug>é</drug></claim>";
    Body named = Body.of(Body.Kind.BYTES, "text/xml; charset=latin1", claim.getBytes(ISO_8859_1));
    Body declared =
        Body.of(("<?xml version='1.0' encoding='ISO-8859-1'?>" + claim).getBytes(ISO_8859_1));
    assertThat(named.as(Claim.class).drug).isEqualTo("é");
    assertThat(declared.as(Claim.class).drug).isEqualTo("é");
  }

  @ParameterizedTest
  @CsvSource({
    "<claim><quantity>ten</quantity></claim>, ten",
    "<invoice/>, invoice",
    "<claim>, same entity",
    "<!DOCTYPE claim [<!ENTITY a 'b'>]><claim/>, DOCTYPE"
  })
  void invalidDocumentIsRejectedWithItsError(String text, String expectedError) {
    assertThatThrownBy(() -> Body.of(text).as(Claim.class))
        .isInstanceOf(WaybillException.class)
        .hasMessageContaining(expectedError);
  }

  @Test
  void deepDocumentIsRejected() {
    String deep = "<claim>" + "<a>".repeat(200) + "</a>".repeat(200) + "</claim>";
    assertThatThrownBy(() -> Body.of(deep).as(Claim.class)).hasMessageContaining("depth");
  }
}
