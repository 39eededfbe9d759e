package io.waybill.broker.send;

import io.waybill.Body;
import io.waybill.JobId;
import io.waybill.Property;
import io.waybill.WaybillException;
import io.waybill.broker.address.ReplyAddressRegistry;
import io.waybill.broker.artemis.AddressConfigurer;
import io.waybill.broker.artemis.LedgerAppender;
import io.waybill.broker.artemis.SessionClassifier;
import io.waybill.broker.delivery.ReturnRouter;
import io.waybill.broker.disk.DiskSpaceMonitor;
import io.waybill.broker.send.SendDecision.Divert;
import io.waybill.broker.send.SendDecision.Enqueue;
import io.waybill.broker.send.SendDecision.RouteUnmatched;
import io.waybill.broker.stomp.StompHeaderNormalizer;
import io.waybill.security.account.PermissionChecks;
import io.waybill.security.account.SubmitterIds;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.event.LedgerEvent.Submitted;
import io.waybill.wire.message.HybridClock;
import io.waybill.wire.message.InternalProperties;
import io.waybill.wire.message.JobIdGenerator;
import io.waybill.wire.message.JobMetadata;
import io.waybill.wire.message.SendStage.Inbound;
import io.waybill.wire.message.SendStage.Intake;
import io.waybill.wire.message.SendStage.KeyClaim;
import io.waybill.wire.message.SendStageCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.LargeServerMessage;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.ServerSession;

/**
 * Turns a send into a job: sets the internal properties, makes it durable, and records it in the
 * ledger in the same transaction.
 */
public final class SendInterceptor {
  // Artemis leaves these parts of a STOMP frame among the message's properties.
  private static final Set<String> FRAME_HEADERS =
      Set.of("destination", "destination-type", "content-length", "receipt", "transaction");

  // A consumer would trust these properties as the broker's statement of the sender's identity.
  private static final Set<String> USER_IDENTITY_HEADERS =
      Set.of("JMSXUserID", Message.HDR_VALIDATED_USER.toString());

  private final AddressConfigurer addressConfigurer;
  private final LedgerAppender ledger;
  private final ReturnRouter returnRouter;
  private final SendValidator sendValidator;
  private final SendPolicy sendPolicy;
  private final IntakeOrder intakeOrder;
  private final PagingBypass pagingBypass;
  private final DiskSpaceMonitor diskMonitor;
  private final ReplyAddressRegistry replyAddresses;
  private final InheritedHeaders inheritedHeaders;
  private final FailureHandlerProperty failureHandlerProperty;

  public SendInterceptor(
      ActiveMQServer server,
      AddressConfigurer addressConfigurer,
      LedgerAppender ledger,
      ReturnRouter returnRouter,
      HoldFilter holdFilter,
      IntakeOrder intakeOrder,
      DiskSpaceMonitor diskMonitor,
      ClientSendMonitor sendMonitor) {
    this.diskMonitor = diskMonitor;
    this.sendPolicy = new SendPolicy(holdFilter, intakeOrder::hasJobsInIntake);
    this.intakeOrder = intakeOrder;
    this.pagingBypass = new PagingBypass(server);
    this.returnRouter = returnRouter;
    this.addressConfigurer = addressConfigurer;
    this.ledger = ledger;
    this.sendValidator = new SendValidator(server, sendMonitor.getValidator(), holdFilter);
    this.replyAddresses = sendMonitor.getReplyAddresses();
    this.inheritedHeaders = new InheritedHeaders(sendMonitor.getAddressIndex());
    this.failureHandlerProperty = new FailureHandlerProperty(sendMonitor.getAddressIndex());
  }

  public void interceptSend(ServerSession session, Message sentMessage, RoutingContext context)
      throws Exception {
    if (!(sentMessage instanceof ICoreMessage message)) {
      throw WaybillException.invalid("Only the core and STOMP protocols are accepted");
    }
    boolean trusted = SessionClassifier.isTrusted(session);
    Inbound stage = SendStageCodec.readInbound(message, trusted);
    SignalHeaders signal = trusted ? null : SignalHeaders.findIn(message);
    if (signal != null) {
      acceptSend(session, message, context, stage, false);
      signal.writeTo(message);
      divertToQueue(message, Addresses.SIGNALS, context);
      return;
    }
    JobMetadata job =
        SendPolicy.isRecorded(stage)
            ? JobMetadata.of(message)
            : acceptSend(session, message, context, stage, trusted);
    String address = message.getAddress();
    switch (sendPolicy.decideRoute(stage, job, address, context.getQueueCount() > 0)) {
      case Enqueue _ -> {
        if (message.containsProperty(InternalProperties.UNIQUE_KEY)) {
          markUnrecorded(message, job);
        } else {
          recordSubmission(message, stage, job, getRoutedQueues(context), context);
        }
        pagingBypass.applyTo(message, context);
      }
      case Divert(KeyClaim nextStage) -> {
        String orderKey = job.headers().getOrderKey();
        if (orderKey != null) {
          intakeOrder.addJob(message, address, orderKey, context.getTransaction());
        }
        divertToIntake(message, nextStage, context);
      }
      case Divert(Intake holdStage) -> {
        recordSubmission(message, stage, job, getRoutedQueues(context), context);
        advanceClock(message);
        divertToIntake(message, holdStage, context);
      }
      case RouteUnmatched _ -> {
        // A job whose queue was deleted while it was in the intake is recorded, and then cancelled
        // like the queue's other jobs.
        recordSubmission(message, stage, job, List.of(Addresses.toQueueName(address, "")), context);
        returnRouter.routeUnmatchedJob(message, context.getTransaction());
      }
    }
  }

  /** Only the scheduler knows, once the send has committed, whether its unique key is free. */
  private static void markUnrecorded(ICoreMessage message, JobMetadata job) {
    long debounceMillis = job.headers().getDebounceMillis();
    if (debounceMillis > 0) {
      message.setScheduledDeliveryTime(System.currentTimeMillis() + debounceMillis);
    }
    message.putBooleanProperty(InternalProperties.UNRECORDED, true).reencode();
  }

  /** Validates and identifies a send that is not yet recorded, as far as {@code stage} requires. */
  private JobMetadata acceptSend(
      ServerSession session,
      ICoreMessage message,
      RoutingContext context,
      Inbound stage,
      boolean trusted)
      throws Exception {
    boolean rejectable = SendPolicy.isRejectable(stage);
    if (rejectable) {
      sendValidator.checkDestination(message.getAddress(), context);
    }
    if (SendPolicy.needsIdentity(stage)) {
      setInternalProperties(session, message, trusted);
    }
    JobMetadata job = JobMetadata.of(message);
    if (rejectable) {
      diskMonitor.checkDiskSpace(
          trusted
              && (job.headers().isBatch()
                  || job.headers().values().containsKey(InternalProperties.PARENT)));
      sendValidator.checkJob(message, job);
    }
    if (!SessionClassifier.isInternal(session)) {
      PermissionChecks.requireDownstreamRights(
          job.submitter(), job.action(), job.headers().values());
    }
    String replyTo = job.headers().getReplyTo();
    if (!trusted && replyTo != null) {
      sendValidator.checkReplyAddress(session, replyTo);
      replyAddresses.registerReplyAddress(message);
    }
    return job;
  }

  /** Gives a held job a timestamp that is later than its sender's events and its submission. */
  private static void advanceClock(ICoreMessage message) {
    if (message.getObjectProperty(InternalProperties.CLOCK) instanceof Long senderTime) {
      HybridClock.advanceTo(senderTime);
    }
    message.putLongProperty(InternalProperties.CLOCK, HybridClock.nextTimestamp());
  }

  private void setInternalProperties(ServerSession session, ICoreMessage message, boolean trusted)
      throws Exception {
    // A consumer may forward a received message with its internal properties, which creates a child
    // job.
    String parent = message.getStringProperty(InternalProperties.ID);
    // A reply that is sent to a job queue is submitted on behalf of the original requester.
    String submitter =
        trusted
            ? Objects.requireNonNullElse(
                message.getStringProperty(InternalProperties.REPLY_FOR), "waybill")
            : SubmitterIds.getCurrentId(SessionClassifier.getUserName(session));
    boolean isStomp = "STOMP".equals(session.getRemotingConnection().getProtocolName());
    if (isStomp) {
      message
          .getPropertyNames()
          .forEach(name -> StompHeaderNormalizer.normalizeHeader(message, name.toString()));
    }
    if (!trusted) {
      inheritedHeaders.removeFrom(message, submitter, isStomp);
    }
    for (SimpleString name : message.getPropertyNames()) {
      String text = name.toString();
      if (text.startsWith(InternalProperties.PREFIX)
          || USER_IDENTITY_HEADERS.contains(text)
          || (isStomp && FRAME_HEADERS.contains(text))) {
        message.removeProperty(name);
      }
    }
    if (parent != null && JobId.isValid(parent)) {
      message.putStringProperty(InternalProperties.PARENT, parent);
    }
    String key = message.getStringProperty(Property.IDEMPOTENCY_KEY);
    JobId id =
        key == null || key.isBlank()
            ? JobIdGenerator.nextId()
            : SessionClassifier.isInternal(session)
                ? JobIdGenerator.ofKey(message.getAddress(), key)
                : JobIdGenerator.ofUserKey(submitter, message.getAddress(), key);
    String action =
        Objects.requireNonNullElse(message.getStringProperty(InternalProperties.ACTION), "")
            .strip();
    JobMetadata.setJobProperties(message, id, action, submitter);
    failureHandlerProperty.encodeHandlers(
        message, submitter, SessionClassifier.isInternal(session));
    String uniqueKey = Objects.toString(message.getObjectProperty(Property.UNIQUE_KEY), "").strip();
    if (!uniqueKey.isEmpty() && !trusted) {
      message.putStringProperty(
          InternalProperties.UNIQUE_KEY,
          JobIdGenerator.scopeUniqueKey(
              SessionClassifier.isInternal(session) ? null : submitter, uniqueKey));
    }
    if (!message.isDurable() && message instanceof LargeServerMessage largeMessage) {
      // The body of a non-durable message is in ID.tmp, which the broker deletes when it starts.
      var file = largeMessage.getAppendFile();
      if (!file.isOpen()) {
        file.open();
      }
      file.sync();
      file.renameTo(message.getMessageID() + ".msg");
    }
    message.setDurable(true).reencode();
  }

  private void divertToIntake(ICoreMessage message, Intake nextStage, RoutingContext context)
      throws Exception {
    SendStageCodec.writeStage(nextStage, message);
    divertToQueue(message, Addresses.INTAKE, context);
  }

  private void divertToQueue(ICoreMessage message, String internalQueue, RoutingContext context)
      throws Exception {
    ReturnRouter.suspendDelayAndExpiry(message);
    message.setAddress(internalQueue).reencode();
    context.clear().setReusable(false);
    addressConfigurer.getOrCreateQueue(internalQueue).route(message, context);
  }

  private static List<String> getRoutedQueues(RoutingContext context) {
    List<String> queues = new ArrayList<>(1);
    context.forEachDurable(queue ->
        queues.add(
            Addresses.toQueueName(queue.getAddress().toString(), queue.getName().toString())));
    return queues;
  }

  private void recordSubmission(
      ICoreMessage message,
      Inbound stage,
      JobMetadata job,
      List<String> queues,
      RoutingContext context)
      throws Exception {
    if (SendPolicy.isRecorded(stage) || queues.isEmpty()) {
      return;
    }
    var event = new Submitted(HybridClock.reserveTimestamps(queues.size()), queues, job, Body.NONE);
    ledger.appendWithBodyOf(message, event, context.getTransaction());
  }
}
