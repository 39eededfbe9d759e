package io.waybill.server.facade;

import io.waybill.QueueRecord;
import io.waybill.QueueSettings;
import io.waybill.Queues;
import io.waybill.Right;
import io.waybill.Setting;
import io.waybill.engine.transition.QueueDefinition;
import io.waybill.server.history.ledger.FlushScope;
import io.waybill.server.history.ledger.LedgerBarrier;
import io.waybill.server.queue.QueueDeleter;
import io.waybill.server.queue.QueueRecordMapper;
import io.waybill.server.queue.QueueRegistry;
import io.waybill.server.security.audit.AuditLogger;
import io.waybill.server.security.caller.Caller;
import io.waybill.server.security.caller.TransactionGuard;
import jakarta.annotation.Resource;
import jakarta.annotation.security.PermitAll;
import jakarta.ejb.LocalBean;
import jakarta.ejb.Remote;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.inject.Typed;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptors;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The facade for queues. */
@Stateless
@LocalBean
@Remote(Queues.class)
@Typed(QueuesBean.class)
@PermitAll
@TransactionAttribute(TransactionAttributeType.SUPPORTS)
public class QueuesBean implements Queues {
  @Inject QueueRegistry queueRegistry;
  @Inject QueueRecordMapper queueRecordMapper;
  @Inject QueueDeleter queueDeleter;
  @Inject LedgerBarrier ledgerBarrier;

  @Inject AuditLogger auditLogger;
  @Resource SessionContext context;

  @Override
  @Interceptors(TransactionGuard.class)
  public QueueRecord put(String name, Map<String, String> settings) {
    requireAlertTarget(name, settings);
    return describeQueue(
        auditLogger.callAudited(
            requireRight(Right.ADMINISTER, name),
            "put-queue",
            name,
            new TreeMap<>(settings).toString(),
            () -> queueRegistry.putQueue(name, settings)));
  }

  @Override
  public QueueRecord get(String name) {
    requireRight(Right.VIEW, name);
    return describeQueue(queueRegistry.getQueue(name));
  }

  @Override
  public List<QueueRecord> list() {
    Caller caller = Caller.of(context);
    return describeQueues(
        queueRegistry.listQueues().stream()
            .filter(definition -> caller.hasRight(Right.VIEW, definition.name()))
            .toList());
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public QueueRecord pause(String name) {
    Caller caller = requireRight(Right.OPERATE, name);
    return describeQueue(
        auditLogger.callAudited(
            caller,
            "pause-queue",
            name,
            "",
            () -> queueRegistry.setPauseReason(name, "Paused by " + caller.name())));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public QueueRecord resume(String name) {
    return describeQueue(
        auditLogger.callAudited(
            requireRight(Right.OPERATE, name),
            "resume-queue",
            name,
            "",
            () -> queueRegistry.setPauseReason(name, null)));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public void delete(String name) {
    auditLogger.runAudited(
        requireRight(Right.ADMINISTER, name),
        "delete-queue",
        name,
        "",
        () -> queueDeleter.deleteQueue(name));
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public void putTopic(String name) {
    auditLogger.runAudited(
        requireRight(Right.ADMINISTER, name),
        "put-topic",
        name,
        "",
        () -> queueRegistry.putTopic(name));
  }

  @Override
  public List<String> topics() {
    Caller caller = Caller.of(context);
    return queueRegistry.listTopics().stream()
        .filter(topic -> caller.hasRight(Right.VIEW, topic))
        .toList();
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public void deleteTopic(String name) {
    auditLogger.runAudited(
        requireRight(Right.ADMINISTER, name),
        "delete-topic",
        name,
        "",
        () -> queueDeleter.deleteTopic(name));
  }

  /** Setting an alert target requires the send right on it, since alerts are sent to it. */
  private void requireAlertTarget(String name, Map<String, String> changes) {
    Caller caller = requireRight(Right.ADMINISTER, name);
    QueueSettings currentSettings = queueRegistry.getSettings(name);
    String target = currentSettings.with(changes).text(Setting.ALERT_TARGET);
    if (!target.isEmpty() && !target.equals(currentSettings.text(Setting.ALERT_TARGET))) {
      caller.requireRight(Right.SEND, target);
    }
  }

  private Caller requireRight(Right right, String name) {
    return Caller.of(context).requireRight(right, name);
  }

  private QueueRecord describeQueue(QueueDefinition definition) {
    return describeQueues(List.of(definition)).getFirst();
  }

  private List<QueueRecord> describeQueues(List<QueueDefinition> definitions) {
    ledgerBarrier.flushBestEffort(
        FlushScope.ofQueues(definitions.stream().map(QueueDefinition::name).toList()));
    return queueRecordMapper.toRecords(definitions);
  }
}
