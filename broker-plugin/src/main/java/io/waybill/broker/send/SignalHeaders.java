package io.waybill.broker.send;

import io.waybill.JobId;
import io.waybill.Property;
import io.waybill.WaybillException;
import io.waybill.internal.step.StepRules;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.message.InternalProperties;
import java.util.Objects;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.LargeServerMessage;
import org.jspecify.annotations.Nullable;

/** The headers that make a client's message a signal to the job {@code jobId}. */
record SignalHeaders(JobId jobId, String name) {
  /** Returns null for a message that is no signal, and throws for an invalid signal. */
  static @Nullable SignalHeaders findIn(ICoreMessage message) throws ActiveMQException {
    String name = findHeader(message, Property.SIGNAL);
    if (name == null) {
      return null;
    }
    String jobId = findHeader(message, Property.JOB_ID);
    if (jobId == null) {
      throw WaybillException.invalid("a signal needs the id of its job").inField(Property.JOB_ID);
    }
    // Text has two bytes per character here, so the application checks its exact size later.
    long byteCount =
        message instanceof LargeServerMessage largeMessage
            ? largeMessage.getLargeBody().getBodySize()
            : message.getBodyBufferSize();
    StepRules.checkSize(
        message.getType() == Message.TEXT_TYPE ? BodyCodec.toTextLength(byteCount) : byteCount);
    return new SignalHeaders(JobId.parse(jobId), StepRules.requireValidName(name));
  }

  // A misspelled header would turn a signal into a job, so case and separators are ignored.
  private static @Nullable String findHeader(Message message, String expectedName) {
    for (SimpleString name : message.getPropertyNames()) {
      if (name.length() >= expectedName.length()
          && Character.toLowerCase(name.charAt(0)) == expectedName.charAt(0)
          && name.toString().replace("-", "").replace("_", "").equalsIgnoreCase(expectedName)) {
        return Objects.toString(message.getObjectProperty(name), null);
      }
    }
    return null;
  }

  void writeTo(Message message) {
    message.putStringProperty(Property.SIGNAL, name);
    message.putStringProperty(InternalProperties.SIGNAL_TO, jobId.toString());
  }
}
