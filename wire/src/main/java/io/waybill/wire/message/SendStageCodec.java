package io.waybill.wire.message;

import static io.waybill.wire.message.InternalProperties.createPropertyName;

import io.waybill.wire.message.SendStage.BatchHold;
import io.waybill.wire.message.SendStage.DependencyHold;
import io.waybill.wire.message.SendStage.Duplicate;
import io.waybill.wire.message.SendStage.Inbound;
import io.waybill.wire.message.SendStage.Intake;
import io.waybill.wire.message.SendStage.KeyClaim;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;

/**
 * Stores a {@link SendStage} as marker properties. Messages in the journal survive an upgrade, so
 * the names and values must not change.
 */
public final class SendStageCodec {
  private static final SimpleString NOTICE = createPropertyName("Notice");
  private static final SimpleString ADMITTED = createPropertyName("Admitted");
  private static final SimpleString RELEASED = createPropertyName("Released");
  private static final SimpleString TARGET = createPropertyName("Target");
  private static final SimpleString DUPLICATE = createPropertyName("Duplicate");
  // True for a batch hold, and false for a dependency hold.
  private static final SimpleString COLLECTED = createPropertyName("Collected");

  private SendStageCodec() {}

  /**
   * Reads the stage of a send. The markers count only if {@code trusted}, since an external client
   * can set any property.
   */
  public static Inbound readInbound(Message message, boolean trusted) {
    if (!trusted) {
      return Inbound.UNIDENTIFIED;
    }
    if (message.containsProperty(InternalProperties.RUN)) {
      return message.containsProperty(RELEASED) ? Inbound.RELEASED : Inbound.REQUEUED;
    }
    if (message.containsProperty(ADMITTED)) {
      return Inbound.ADMITTED;
    }
    boolean identified = message.containsProperty(InternalProperties.SUBMITTER);
    if (message.containsProperty(NOTICE)) {
      return identified ? Inbound.NOTIFICATION : Inbound.REPLY;
    }
    return identified ? Inbound.IDENTIFIED : Inbound.UNIDENTIFIED;
  }

  /** Reads the stage of a message in the intake, which may retain its inbound stage's marker. */
  public static Intake readIntake(Message message) {
    String targetAddress = message.getStringProperty(TARGET);
    if (message.containsProperty(COLLECTED)) {
      return message.getBooleanProperty(COLLECTED)
          ? new BatchHold(targetAddress)
          : new DependencyHold(targetAddress);
    }
    return message.containsProperty(DUPLICATE)
        ? new Duplicate(targetAddress)
        : new KeyClaim(targetAddress);
  }

  /**
   * Writes the markers of {@code stage}. The submitter and the run number, which complete an
   * inbound stage, are written by {@link JobMetadata#writeTo}.
   */
  public static void writeStage(SendStage stage, Message message) {
    switch (stage) {
      case Inbound.UNIDENTIFIED, Inbound.IDENTIFIED, Inbound.REQUEUED -> {}
      case Inbound.REPLY, Inbound.NOTIFICATION -> message.putBooleanProperty(NOTICE, true);
      case Inbound.ADMITTED -> message.putBooleanProperty(ADMITTED, true);
      case Inbound.RELEASED -> message.putBooleanProperty(RELEASED, true);
      case KeyClaim(String targetAddress) -> message.putStringProperty(TARGET, targetAddress);
      case Duplicate(String targetAddress) ->
          message.putStringProperty(TARGET, targetAddress).putBooleanProperty(DUPLICATE, true);
      case DependencyHold(String targetAddress) ->
          message.putStringProperty(TARGET, targetAddress).putBooleanProperty(COLLECTED, false);
      case BatchHold(String targetAddress) ->
          message.putStringProperty(TARGET, targetAddress).putBooleanProperty(COLLECTED, true);
    }
  }
}
