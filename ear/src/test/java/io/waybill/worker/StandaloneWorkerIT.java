package io.waybill.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Job;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.TestServers;
import java.time.Duration;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A WAR that holds one worker and no descriptor. */
@ExtendWith(ArquillianExtension.class)
class StandaloneWorkerIT {
  @Deployment(testable = false)
  static WebArchive createWar() {
    return ShrinkWrap.create(WebArchive.class, "lone.war").addClass(StandaloneWorker.class);
  }

  @Test
  void injectionNeedsNoBeansXml() {
    assertThat(requestResult("name", "")).isEqualTo("lone");
  }

  @Test
  void workerTakesAndReturnsXml() {
    assertThat(requestResult("sign", "<note><text>grün</text></note>"))
        .endsWith("<note><text>grün, signed</text></note>");
  }

  private static String requestResult(String action, String body) {
    return new RemoteEjbClient(TestServers.getShared())
        .getWaybill()
        .request(Job.of("lone", action, body), Duration.ofSeconds(30))
        .as(String.class);
  }
}
