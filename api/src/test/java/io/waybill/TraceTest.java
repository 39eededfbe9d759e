package io.waybill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class TraceTest {
  private static final String PARENT = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";

  @Test
  void caseAndSpacesDoNotMatter() {
    assertThat(Trace.of(" " + PARENT.toUpperCase(Locale.ROOT), " a=1 "))
        .contains(new Trace(PARENT, "a=1"));
  }

  @Test
  void malformedParentGivesNoContext() {
    for (String parent :
        List.of(
            "",
            PARENT.substring(1),
            PARENT + "\r\nX-Other: 1",
            "ff" + PARENT.substring(2),
            "00-" + "0".repeat(32) + PARENT.substring(35))) {
      assertThat(Trace.of(parent, "a=1")).as(parent).isEmpty();
    }
  }

  @Test
  void stateIsTruncatedAtAnEntryBoundaryAndDroppedIfInvalidInAHeader() {
    assertThat(Trace.of(PARENT, "a=1,b=" + "x".repeat(600))).contains(new Trace(PARENT, "a=1"));
    assertThat(Trace.of(PARENT, "a=1\nb=2")).contains(new Trace(PARENT, ""));
  }
}
