package io.waybill.wire.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.waybill.wire.message.SendStage.BatchHold;
import io.waybill.wire.message.SendStage.DependencyHold;
import io.waybill.wire.message.SendStage.Duplicate;
import io.waybill.wire.message.SendStage.Inbound;
import io.waybill.wire.message.SendStage.Intake;
import io.waybill.wire.message.SendStage.KeyClaim;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The property names are literals, because messages in a journal of format version 1 have them. */
class SendStageCodecTest {
  private static final String TARGET = "jms.queue.waybill.orders";
  private static final Map<String, Object> NONE = Map.of();
  private static final Map<String, Object> IDENTIFIED = Map.of("waybillSubmitter", "admin");
  private static final Map<String, Object> RECORDED =
      Map.of("waybillSubmitter", "admin", "waybillRun", 0);

  /** Each stage, with the properties that its job's metadata and its own markers contribute. */
  static Stream<Arguments> listStoredForms() {
    return Stream.of(
        arguments(Inbound.UNIDENTIFIED, NONE, NONE),
        arguments(Inbound.IDENTIFIED, IDENTIFIED, NONE),
        arguments(Inbound.REPLY, NONE, Map.of("waybillNotice", true)),
        arguments(Inbound.NOTIFICATION, IDENTIFIED, Map.of("waybillNotice", true)),
        arguments(Inbound.ADMITTED, IDENTIFIED, Map.of("waybillAdmitted", true)),
        arguments(Inbound.REQUEUED, RECORDED, NONE),
        arguments(Inbound.RELEASED, RECORDED, Map.of("waybillReleased", true)),
        arguments(new KeyClaim(TARGET), IDENTIFIED, Map.of("waybillTarget", TARGET)),
        arguments(
            new Duplicate(TARGET),
            IDENTIFIED,
            Map.of("waybillTarget", TARGET, "waybillDuplicate", true)),
        arguments(
            new DependencyHold(TARGET),
            IDENTIFIED,
            Map.of("waybillTarget", TARGET, "waybillCollected", false)),
        arguments(
            new BatchHold(TARGET),
            RECORDED,
            Map.of("waybillTarget", TARGET, "waybillCollected", true)));
  }

  @ParameterizedTest
  @MethodSource("listStoredForms")
  void stageHasItsStoredForm(
      SendStage stage, Map<String, Object> metadata, Map<String, Object> markers) {
    CoreMessage stored = createMessage(metadata, markers);
    SendStage decoded =
        switch (stage) {
          case Inbound _ -> SendStageCodec.readInbound(stored, true);
          case Intake _ -> SendStageCodec.readIntake(stored);
        };
    assertThat(decoded).isEqualTo(stage);

    CoreMessage written = createMessage(metadata, NONE);
    SendStageCodec.writeStage(stage, written);
    assertThat(written.toPropertyMap()).isEqualTo(stored.toPropertyMap());
  }

  @Test
  void externalClientCannotSelectAStage() {
    CoreMessage message =
        createMessage(
            RECORDED,
            Map.of("waybillNotice", true, "waybillAdmitted", true, "waybillReleased", true));
    assertThat(SendStageCodec.readInbound(message, false)).isEqualTo(Inbound.UNIDENTIFIED);
  }

  @Test
  void intakeStageIgnoresTheInboundMarker() {
    for (Inbound previousStage : Inbound.values()) {
      CoreMessage message = createMessage(IDENTIFIED, NONE);
      SendStageCodec.writeStage(previousStage, message);
      SendStageCodec.writeStage(new BatchHold(TARGET), message);
      assertThat(SendStageCodec.readIntake(message)).isEqualTo(new BatchHold(TARGET));
    }
  }

  private static CoreMessage createMessage(
      Map<String, Object> metadata, Map<String, Object> markers) {
    var properties = new HashMap<>(metadata);
    properties.putAll(markers);
    var message = new CoreMessage(1, 256);
    properties.forEach(message::putObjectProperty);
    return message;
  }
}
