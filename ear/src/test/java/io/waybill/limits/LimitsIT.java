package io.waybill.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.waybill.harness.TestArchives;
import io.waybill.harness.TestServers;
import io.waybill.testbed.Server;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Tests each limit in the manual's tables just above its value, on a server with a small heap. */
class LimitsIT {
  private static final List<Method> CHECKS =
      Stream.of(
              SizeLimits.class,
              CountLimits.class,
              StepLimits.class,
              TruncationLimits.class,
              AccountLimits.class,
              Forms.class)
          .flatMap(type ->
              AnnotationSupport.findAnnotatedMethods(
                  type, ChecksLimit.class, HierarchyTraversalMode.TOP_DOWN)
                  .stream())
          .sorted(Comparator.comparing(check -> check.getAnnotation(ChecksLimit.class).last()))
          .toList();

  @Test
  void everyDocumentedLimitIsChecked() throws IOException {
    assertThat(DocumentedLimit.readAll())
        .filteredOn(row -> CHECKS.stream().noneMatch(check -> coversLimit(check, row)))
        .as("rows of the manual that no method in this package @ChecksLimit")
        .isEmpty();
  }

  @TestFactory
  Stream<DynamicTest> limitIsEnforcedAndTheServerStaysAvailable() throws IOException {
    List<DocumentedLimit> rows = DocumentedLimit.readAll();
    Server server =
        TestServers.createDedicated()
            .with(
                "WAYBILL_JAVA_OPTS",
                "-XX:TieredStopAtLevel=1 -Xmx" + ProtocolClients.HEAP_MEGABYTES + "m");
    TestArchives.deploy(server, TestArchives.createWar("wordy", OversizedOutputWorker.class));
    var clients = new ProtocolClients(server.start());
    return CHECKS.stream()
        .map(check -> dynamicTest(check.getName(), () -> runCheck(check, rows, clients)))
        .onClose(server::close);
  }

  private static void runCheck(Method check, List<DocumentedLimit> rows, ProtocolClients clients) {
    DocumentedLimit row =
        rows.stream().filter(candidate -> coversLimit(check, candidate)).findFirst().orElseThrow();
    assertThatCode(() -> ReflectionSupport.invokeMethod(check, null, row, clients))
        .as(check.getName())
        .doesNotThrowAnyException();
    assertThat(
            clients
                .rest
                .post(ProtocolClients.JOBS + "?action=echo&wait=30s", "alive")
                .getJson()
                .getString("state"))
        .isEqualTo("succeeded");
  }

  private static boolean coversLimit(Method check, DocumentedLimit row) {
    return row.description().startsWith(check.getAnnotation(ChecksLimit.class).value());
  }
}
