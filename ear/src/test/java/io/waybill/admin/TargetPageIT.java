package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.waybill.http.RestFixture.REST;
import static io.waybill.http.RestFixture.generateName;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.waybill.harness.TestServers;
import org.junit.jupiter.api.Test;

class TargetPageIT extends AbstractBrowserTest {
  @Test
  void operatorAddsATargetWhoseSecretIsNeverShown() {
    String name = generateName();
    clickLink("Targets");
    findField("Name").fill(name);
    findField("Headers").fill("X-Key: s3cret");
    findField("Bearer token").fill("s3cret");
    clickButton("Save the target");
    assertThat(findField("URL")).hasAttribute("aria-invalid", "true");
    assertFalse(page.content().contains("s3cret"));

    findField("Headers").fill("X-Key: s3cret");
    findField("URL").fill(TestServers.getShared().resolveUri("/hook").toString());
    findField("Bearer token").fill("s3cret");
    clickButton("Save the target");

    assertThat(findMain()).containsText("Set, and never shown");
    assertThat(findMain()).containsText("header.X-Key");
    assertFalse(page.content().contains("s3cret"));
    assertAccessible();
    clickLink("Delete " + name);
    clickButton("Delete " + name);
    assertEquals(404, REST.get("/targets/" + name).getStatus());
  }
}
