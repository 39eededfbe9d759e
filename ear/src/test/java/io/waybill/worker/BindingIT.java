package io.waybill.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.Job;
import io.waybill.JobId;
import io.waybill.Outcome;
import io.waybill.Waybill;
import io.waybill.harness.RemoteEjbClient;
import io.waybill.harness.RestClient;
import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.worker.BindingWorker.Page;
import io.waybill.worker.BindingWorker.Transfer;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Binding inside the server, for a remote client's jobs. The API's unit tests have the rules. */
@ExtendWith(ArquillianExtension.class)
class BindingIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private final RemoteEjbClient remote = new RemoteEjbClient(TestServers.getShared());
  private final Waybill waybill = remote.getWaybill();

  @Deployment(testable = false)
  static WebArchive createWar() {
    return TestArchives.createWar(
        "binding", BindingWorker.class, InheritingWorker.class, ScopedBeanWithAction.class);
  }

  @Test
  void genericAndSealedTypesRoundTripThroughAWorker() {
    var transfer =
        new Transfer(
            new BigDecimal("19.90"), Currency.getInstance("EUR"), LocalDate.of(2027, 3, 4));
    assertThat(request("page", new Page<>(List.of(transfer))).as(String.class))
        .isEqualTo(
            """
            {"items":[{"@type":"Transfer","amount":19.90,"currency":"EUR","due_on":"04.03.2027"}]}\
            """);
  }

  @Test
  void evidentValuesBindFromJsonAndXml() {
    for (String body :
        List.of(
            "{\"Item\":\"Faust\",\"quantity\":\"5\",\"new\":1}",
            "<line><Item>Faust</Item><quantity> 5 </quantity><new/></line>")) {
      assertThat(request("line", body).as(String.class))
          .isEqualTo("{\"item\":\"Faust\",\"quantity\":5}");
    }
  }

  @Test
  void valueThatDoesNotFitFailsTheJobAtOnce() {
    for (String body :
        List.of("{\"quantity\":9999999999}", "<line><quantity>9999999999</quantity></line>")) {
      assertFailed(request("line", body), "field quantity: \"9999999999\"");
    }
  }

  @Test
  void violationFailsTheJobAtOnceWithEachField() {
    assertFailed(
        request("line", "{\"item\":\"\",\"quantity\":-1}"), "field item", "field quantity", "-1");
  }

  @Test
  void violationFailsOnlyItsItemOfABatch() {
    new RestClient(TestServers.getShared())
        .put("/queues/binding-batch", "{\"batchOnRequest\": true}")
        .assertSuccess();
    JobId invalid = waybill.send(Job.of("binding-batch", "", "{\"item\":\"A\",\"quantity\":0}"));
    JobId valid = waybill.send(Job.of("binding-batch", "", "{\"item\":\"A\",\"quantity\":1}"));
    remote.getBatches().release("binding-batch");
    assertThat(waybill.await(valid, TIMEOUT).as(BindingWorker.Line.class).quantity).isEqualTo(1);
    assertFailed(waybill.await(invalid, TIMEOUT), "field quantity", "(got 0)");
  }

  @Test
  void applicationDoesNotSeeTheBindingLibrary() {
    assertThat(request("load", "io.waybill.Body").as(Boolean.class)).isTrue();
    for (String prefix : List.of("tools.jackson", "waybill.shaded.jackson")) {
      assertThat(request("load", prefix + ".databind.ObjectMapper").as(Boolean.class)).isFalse();
    }
  }

  @Test
  void actionOnABeanThatIsNoWorkerFailsTheDeployment() {
    try {
      assertThatThrownBy(() ->
              TestArchives.deploy(
                  TestServers.getShared(),
                  TestArchives.createWar("no-worker", ScopedBeanWithAction.class)))
          .hasMessageContaining("ScopedBeanWithAction has an @Action method, but is not a worker");
    } finally {
      TestServers.getShared().undeploy("no-worker.war");
    }
  }

  @Test
  void workerMayInheritItsActionFromABean() {
    assertThat(waybill.request(Job.of("binding-inherited", "", null), TIMEOUT).as(String.class))
        .isEqualTo("ran");
  }

  private Outcome request(String action, Object body) {
    return waybill.request(Job.of("binding", action, body), TIMEOUT);
  }

  private static void assertFailed(Outcome outcome, String... expectedParts) {
    assertThat(outcome)
        .isInstanceOfSatisfying(
            Outcome.Failed.class,
            failed ->
                assertThat(failed.error()).contains("Unreadable body").contains(expectedParts));
  }
}
