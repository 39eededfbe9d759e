package io.waybill.admin;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.waybill.http.RestFixture.createPullQueue;

import com.microsoft.playwright.Locator;
import io.waybill.harness.JmsClients;
import io.waybill.harness.TestServers;
import jakarta.jms.JMSContext;
import org.junit.jupiter.api.Test;

class WorkersPageIT extends AbstractBrowserTest {
  @Test
  void clientIsListedWithItsQueueForAsLongAsItIsConnected() {
    String queue = createPullQueue();
    Locator row = page.locator("tr:has-text('<b>scanner')");
    try (JMSContext client = JmsClients.connect(TestServers.getShared())) {
      client.setClientID("<b>scanner");
      client.createConsumer(JmsClients.createQueue(queue));

      clickLink("Workers");

      assertThat(row.locator("td"))
          .containsText(new String[] {"admin", "CORE", "127.0.0.1:", queue});
      assertAccessible();
    }
    assertThat(row).hasCount(0);
  }
}
