package io.waybill.server.action;

import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.Property;
import io.waybill.WaybillException;
import io.waybill.internal.text.Names;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.settings.SettingsMap;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.codec.BodyCodec;
import io.waybill.wire.message.Headers;
import io.waybill.wire.message.JobMetadata;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.api.core.ActiveMQDuplicateIdException;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientSession;

/** A queue on another Waybill, or an address on any Artemis broker. */
final class ForwardTarget implements Target {
  private static final String FORWARD_ACTION_PROPERTY = "forwardAction";
  private static final List<String> LOCAL_PROPERTIES =
      List.of(
          Property.TARGET,
          FORWARD_ACTION_PROPERTY,
          Property.AFTER,
          Property.JOB_GROUP,
          Property.SEAL_JOB_GROUP,
          Property.UNIQUE_KEY,
          Property.DEBOUNCE,
          Property.LATE_NOTICE_TO,
          Property.EXPIRY_NOTICE);

  private final RemoteBrokerConnection connection;
  private final String address;

  ForwardTarget(SettingsMap settingsMap, TimeSource clock) {
    if (settingsMap.getText("queue").isEmpty() == settingsMap.getText("address").isEmpty()) {
      throw WaybillException.invalid("give either a Waybill's queue or a broker's address")
          .inField("queue");
    }
    address =
        settingsMap.getText("queue").isEmpty()
            ? settingsMap.getText("address")
            : Addresses.ofQueue(settingsMap.parseValue("queue", "", Names::requireValid));
    connection = new RemoteBrokerConnection(settingsMap, clock);
  }

  @Override
  public Body deliverJob(JobMetadata job, Body body, Attempt attempt)
      throws ActiveMQException, IOException {
    try (ClientSession session = connection.openSession()) {
      // A broker silently drops messages sent to an address with no queue.
      if (session.addressQuery(SimpleString.of(address)).getQueueNames().isEmpty()) {
        throw new IOException("The target has no queue at " + address);
      }
      session.createProducer(address).send(populateMessage(job, body, session.createMessage(true)));
    } catch (ActiveMQDuplicateIdException e) {
      attempt.log("The target already has this job at address " + address);
    } catch (ActiveMQException e) {
      if (!RemoteBrokerConnection.isOutage(e)) {
        throw e;
      }
      attempt.log(
          "The connection to the target is down (%s): %s"
              .formatted(connection.describeEndpoint(), e.getMessage()));
      throw attempt.snooze(connection.getBackoff());
    }
    return Body.NONE;
  }

  private ClientMessage populateMessage(JobMetadata job, Body body, ClientMessage message) {
    Headers headers = job.headers();
    Map<String, Object> values = new HashMap<>(headers.getProperties());
    values.keySet().removeAll(LOCAL_PROPERTIES);
    for (String name : List.of(Headers.CORRELATION_ID, Headers.ORDER_KEY)) {
      values.compute(name, (key, absent) -> headers.values().get(key));
    }
    values.compute(Property.ACTION, (key, absent) -> headers.getText(FORWARD_ACTION_PROPERTY));
    values.put(Property.IDEMPOTENCY_KEY, job.id().toString());
    if (!Addresses.isJobAddress(address)) {
      values.put(Message.HDR_DUPLICATE_DETECTION_ID.toString(), job.id().toString());
    }
    values.forEach(message::putObjectProperty);
    message.setPriority((byte) headers.priority()).setExpiration(headers.expiresAt());
    BodyCodec.writeBody(body, message);
    return message;
  }

  @Override
  public void disconnect() {
    connection.close();
  }
}
