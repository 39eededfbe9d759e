package io.waybill.server.security.caller;

import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.internal.inject.FacadeRegistry;
import io.waybill.security.account.AccountNames;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.EffectivePermissions;
import io.waybill.security.account.PermissionChecks;
import io.waybill.security.account.SubmitterIds;
import jakarta.ejb.SessionContext;
import java.util.Map;

/**
 * An authenticated user, or an application on this server, which has every right. Each check reads
 * the current account snapshot, so a revocation also applies to a retained instance at once.
 */
public record Caller(String name, boolean isApplication) {
  /** Waybill itself, acting on no user's behalf. */
  public static final Caller WAYBILL = ofApplication("waybill");

  private static final String ANONYMOUS = "anonymous";

  // WildFly puts the client's address among the context data of every remote call.
  private static final String SOURCE_ADDRESS = "jboss.source-address";

  public static Caller ofUser(String name) {
    return new Caller(name, false);
  }

  public static Caller ofApplication(String name) {
    return new Caller(name, true);
  }

  /**
   * Returns the caller of a bean. The bean needs {@code @PermitAll} to receive the caller
   * principal.
   */
  public static Caller of(SessionContext context) {
    String application = FacadeRegistry.getCallingApplication();
    boolean isWaybillWebModule = application.equals(WAYBILL.name);
    if (!isWaybillWebModule && !application.equals(FacadeRegistry.UNKNOWN_APPLICATION)) {
      return ofApplication(application);
    }
    String principalName = context.getCallerPrincipal().getName();
    return !principalName.equals(ANONYMOUS)
            || isWaybillWebModule
            || context.getContextData().containsKey(SOURCE_ADDRESS)
        ? ofUser(AccountNames.normalizeName(principalName))
        : ofApplication(application);
  }

  /** Returns the ID under which this caller's jobs are recorded. */
  public String getSubmitterId() {
    return isApplication ? name : SubmitterIds.getCurrentId(name);
  }

  public boolean hasRight(Right right, String queueOrTopic) {
    return isApplication || getPermissions().hasRight(right, queueOrTopic);
  }

  public boolean hasRightOnAny(Right right) {
    return isApplication || getPermissions().hasRightOnAny(right);
  }

  public boolean hasRightOnAll(Right right) {
    return isApplication || getPermissions().hasRightOnAll(right);
  }

  public boolean isAdministrator() {
    return isApplication || getPermissions().isAdministrator();
  }

  /**
   * Whether this caller may track the jobs of {@code submitter}, whichever queue they were moved
   * to.
   */
  public boolean canTrackJobsOf(String submitter) {
    return getSubmitterId().equals(submitter) && hasRightOnAny(Right.SEND);
  }

  /** Whether this caller may see the jobs that {@code submitter} has in {@code queue}. */
  public boolean canSeeJobs(String queue, String submitter) {
    return hasRight(Right.VIEW, queue) || canTrackJobsOf(submitter);
  }

  /**
   * Returns this caller, or throws if it lacks the right. The other require methods do the same.
   */
  public Caller requireRight(Right right, String queueOrTopic) {
    if (!isApplication) {
      PermissionChecks.requireRight(name, right, queueOrTopic);
    }
    return this;
  }

  public Caller requireRightOnAny(Right right) {
    if (!hasRightOnAny(right)) {
      throw WaybillException.forbidden("%s has the right %s on no queue or topic", name, right);
    }
    return this;
  }

  /** For resources that cover all queues, or belong to none. */
  public Caller requireRightOnAll(Right right) {
    if (!hasRightOnAll(right)) {
      throw WaybillException.forbidden("%s lacks the right %s on *", name, right);
    }
    return this;
  }

  public Caller requireAdministrator() {
    return requireRightOnAll(Right.ADMINISTER);
  }

  /** Checks the rights for a job, and for every send that it triggers. */
  public Caller requireSend(String queueOrTopic, String action, Map<String, Object> properties) {
    if (!isApplication) {
      PermissionChecks.requireRight(name, Right.SEND, queueOrTopic);
      PermissionChecks.requireDownstreamRights(name, action, properties);
    }
    return this;
  }

  /**
   * A move requires the send right on the destination, and must not give the caller access to a
   * body that it cannot read in the source queue.
   */
  public Caller requireMove(String sourceQueue, String destinationQueue) {
    requireRight(Right.OPERATE, sourceQueue).requireRight(Right.SEND, destinationQueue);
    boolean exposesBody =
        hasRight(Right.VIEW_BODIES, destinationQueue) || hasRight(Right.CONSUME, destinationQueue);
    return exposesBody && !hasRight(Right.CONSUME, sourceQueue)
        ? requireRight(Right.VIEW_BODIES, sourceQueue)
        : this;
  }

  private EffectivePermissions getPermissions() {
    return AccountSnapshot.getCurrent().getPermissions(name);
  }
}
