package io.waybill.server.monitoring.alert;

import io.waybill.Body;
import io.waybill.Job;
import io.waybill.Property;
import io.waybill.QueueSettings;
import io.waybill.Setting;
import io.waybill.WaybillException;
import io.waybill.engine.client.BrokerClient;
import io.waybill.engine.client.BrokerTransaction;
import io.waybill.server.action.TargetRegistry;
import io.waybill.server.job.send.JobSender;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.queue.SettingsRule;
import io.waybill.server.security.caller.Caller;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.SendStage;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Sends a firing or recovery notification as a job for the built-in action of its target. */
@ApplicationScoped
public class AlertNotifier implements SettingsRule {
  private static final String ALERT_QUEUE = "waybill-alerts";

  @Inject TargetRegistry targetRegistry;
  @Inject QueueRegistry queueRegistry;
  @Inject JobSender jobSender;
  @Inject BrokerClient brokerClient;

  private final Set<String> missingTargets = ConcurrentHashMap.newKeySet();

  @Override
  public void validateSettings(String queue, QueueSettings settings) {
    String target = settings.text(Setting.ALERT_TARGET);
    if (!target.isEmpty()
        && !target.equals(queueRegistry.getSettings(queue).text(Setting.ALERT_TARGET))
        && targetRegistry.findAction(target).isEmpty()) {
      throw WaybillException.invalid("there is no target %s", target)
          .inField(Setting.ALERT_TARGET.key());
    }
  }

  /**
   * Returns false if the target has been deleted; the notification is then pending until the target
   * is recreated.
   */
  boolean sendNotification(AlertInstance alert, String target) {
    String action = targetRegistry.findAction(target).orElse(null);
    if (action == null) {
      if (missingTargets.add(target)) {
        System.getLogger(AlertNotifier.class.getName())
            .log(
                Level.WARNING,
                "Cannot send alert %s of queue %s: target %s does not exist"
                    .formatted(alert.kind().key, alert.queue(), target));
      }
      return false;
    }
    missingTargets.remove(target);
    if (queueRegistry.findQueue(ALERT_QUEUE).isEmpty()) {
      queueRegistry.putQueue(ALERT_QUEUE, Map.of());
    }
    Job job = createJob(alert, action).withProperty(Property.TARGET, target);
    String address = jobSender.resolveAddress(job);
    JobMetadata metadata = jobSender.createMetadata(job, address, Caller.WAYBILL);
    // This stage is accepted while other sends are rejected for lack of disk space.
    brokerClient.commit(
        new BrokerTransaction()
            .addMessage(address, metadata, job.body(), SendStage.Inbound.NOTIFICATION));
    return true;
  }

  private static Job createJob(AlertInstance alert, String action) {
    boolean recovered = alert.stage() == AlertInstance.Stage.OVER;
    String status = recovered ? "recovered" : "firing";
    String text =
        "%s, queue %s: %s"
            .formatted(
                recovered ? "Recovered" : "Alert",
                alert.queue(),
                recovered ? alert.kind().recoveryMessage : alert.detail());
    Map<String, String> payload =
        Map.of(
            "status",
            status,
            "queue",
            alert.queue(),
            "alert",
            alert.kind().key,
            "since",
            HybridClock.toInstant(alert.beganAt()).toString(),
            "text",
            text);
    String subject = alert.queue() + " " + alert.kind().key;
    return Job.of(ALERT_QUEUE, action, action.equals("mail") ? Body.of(text) : Body.of(payload))
        .withLabel(text)
        .withProperty("subject", text)
        .withOrderKey(subject)
        .withIdempotencyKey("%s %d %s".formatted(subject, alert.beganAt(), status));
  }
}
