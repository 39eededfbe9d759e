package io.waybill.server.facade;

import io.waybill.TargetRecord;
import io.waybill.Targets;
import io.waybill.server.action.TargetRegistry;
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
import java.util.TreeSet;

/** The facade for targets. */
@Stateless
@LocalBean
@Remote(Targets.class)
@Typed(TargetsBean.class)
@PermitAll
@TransactionAttribute(TransactionAttributeType.SUPPORTS)
public class TargetsBean implements Targets {
  @Inject TargetRegistry targetRegistry;
  @Inject AuditLogger auditLogger;
  @Resource SessionContext context;

  @Override
  @Interceptors(TransactionGuard.class)
  public TargetRecord put(String name, Map<String, String> settings) {
    // Audit only the setting names, since some values are secrets.
    return auditLogger
        .callAudited(
            requireAdministrator(),
            "put-target",
            name,
            new TreeSet<>(settings.keySet()).toString(),
            () -> targetRegistry.putTarget(name, settings))
        .toRecord();
  }

  @Override
  public TargetRecord get(String name) {
    requireAdministrator();
    return targetRegistry.getTarget(name).toRecord();
  }

  @Override
  public List<TargetRecord> list() {
    requireAdministrator();
    return targetRegistry.listTargets().stream().map(TargetRegistry.Entry::toRecord).toList();
  }

  @Override
  @Interceptors(TransactionGuard.class)
  public void delete(String name) {
    auditLogger.runAudited(
        requireAdministrator(), "delete-target", name, "", () -> targetRegistry.deleteTarget(name));
  }

  private Caller requireAdministrator() {
    return Caller.of(context).requireAdministrator();
  }
}
