package io.waybill.wire.command;

import io.waybill.JobId;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.command.BrokerCommand.Acknowledge;
import io.waybill.wire.command.BrokerCommand.ApplyAccountSnapshot;
import io.waybill.wire.command.BrokerCommand.ClaimFirstStep;
import io.waybill.wire.command.BrokerCommand.DeclareQueue;
import io.waybill.wire.command.BrokerCommand.DeclareTopic;
import io.waybill.wire.command.BrokerCommand.DescribeWait;
import io.waybill.wire.command.BrokerCommand.DropQueue;
import io.waybill.wire.command.BrokerCommand.DropTopic;
import io.waybill.wire.command.BrokerCommand.EmptyQueue;
import io.waybill.wire.command.BrokerCommand.ListClients;
import io.waybill.wire.command.BrokerCommand.Recall;
import io.waybill.wire.command.BrokerCommand.Release;
import io.waybill.wire.command.BrokerCommand.Report;
import io.waybill.wire.command.BrokerCommand.ResolveUniqueKeys;
import io.waybill.wire.command.BrokerCommand.RunNow;
import io.waybill.wire.command.BrokerCommand.UniqueSend;
import io.waybill.wire.command.BrokerCommand.VerifyConsumer;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** The wire format of a {@link BrokerCommand}: a tag, followed by the command's components. */
public final class BrokerCommandCodec {
  /** A node and its broker may be of different releases, so a tag's text must never change. */
  private enum Tag {
    ACKNOWLEDGE("Acknowledge"),
    RELEASE("Release"),
    RECALL("Recall"),
    RUN_NOW("RunNow"),
    DECLARE_QUEUE("DeclareQueue"),
    CLAIM_FIRST_STEP("ClaimFirstStep"),
    VERIFY_CONSUMER("VerifyConsumer"),
    RESOLVE_UNIQUE_KEYS("ResolveUniqueKeys"),
    DESCRIBE_WAIT("DescribeWait"),
    EMPTY_QUEUE("EmptyQueue"),
    DROP_QUEUE("DropQueue"),
    DECLARE_TOPIC("DeclareTopic"),
    DROP_TOPIC("DropTopic"),
    REPORT("Report"),
    LIST_CLIENTS("ListClients"),
    APPLY_ACCOUNT_SNAPSHOT("UseRoster");

    private final String text;

    Tag(String text) {
      this.text = text;
    }

    Encoder writeTo(Encoder out) {
      return out.writeString(text);
    }
  }

  private static final Map<String, Tag> TAGS_BY_TEXT =
      Arrays.stream(Tag.values())
          .collect(Collectors.toUnmodifiableMap(tag -> tag.text, tag -> tag));

  private BrokerCommandCodec() {}

  public static byte[] encodeCommand(BrokerCommand command) {
    var out = new Encoder();
    switch (command) {
      case Acknowledge(var session, var messageIds) ->
          Tag.ACKNOWLEDGE.writeTo(out).writeString(session).writeList(messageIds, out::writeLong);
      case Release(var session, var messageIds) ->
          Tag.RELEASE.writeTo(out).writeString(session).writeList(messageIds, out::writeLong);
      case Recall(var queue, var jobIds) ->
          Tag.RECALL
              .writeTo(out)
              .writeString(queue)
              .writeList(jobIds, id -> out.writeUuid(id.uuid()));
      case RunNow(var queue, var jobId, var operator) ->
          Tag.RUN_NOW.writeTo(out).writeString(queue).writeUuid(jobId.uuid()).writeString(operator);
      case DeclareQueue declaration ->
          Tag.DECLARE_QUEUE
              .writeTo(out)
              .writeString(declaration.queue())
              .writeString(declaration.selector())
              .writeBoolean(declaration.paused())
              .writeProperties(declaration.settings());
      case ResolveUniqueKeys(var queue, var sends, var replyTo) ->
          Tag.RESOLVE_UNIQUE_KEYS
              .writeTo(out)
              .writeString(queue)
              .writeList(
                  sends, send -> out.writeString(send.uniqueKey()).writeUuid(send.newId().uuid()))
              .writeString(replyTo);
      case DescribeWait(var queue, var jobId, var replyTo) ->
          Tag.DESCRIBE_WAIT
              .writeTo(out)
              .writeString(queue)
              .writeUuid(jobId.uuid())
              .writeString(replyTo);
      case ClaimFirstStep(var jobId, var sequence) ->
          Tag.CLAIM_FIRST_STEP.writeTo(out).writeUuid(jobId.uuid()).writeLong(sequence);
      case VerifyConsumer(var session) -> Tag.VERIFY_CONSUMER.writeTo(out).writeString(session);
      case EmptyQueue(var queue, var replyTo) ->
          Tag.EMPTY_QUEUE.writeTo(out).writeString(queue).writeString(replyTo);
      case DropQueue(var queue) -> Tag.DROP_QUEUE.writeTo(out).writeString(queue);
      case DeclareTopic(var topic) -> Tag.DECLARE_TOPIC.writeTo(out).writeString(topic);
      case DropTopic(var topic) -> Tag.DROP_TOPIC.writeTo(out).writeString(topic);
      case Report(var replyTo) -> Tag.REPORT.writeTo(out).writeString(replyTo);
      case ListClients(var replyTo) -> Tag.LIST_CLIENTS.writeTo(out).writeString(replyTo);
      case ApplyAccountSnapshot(var encodedSnapshot) ->
          Tag.APPLY_ACCOUNT_SNAPSHOT.writeTo(out).writeBytes(encodedSnapshot);
    }
    return out.toBytes();
  }

  /** Throws {@link IllegalArgumentException} for an unknown tag. */
  public static BrokerCommand decodeCommand(byte[] bytes) {
    var in = new Decoder(bytes);
    return switch (parseTag(in.readString())) {
      case ACKNOWLEDGE -> new Acknowledge(in.readString(), in.readList(in::readLong));
      case RELEASE -> new Release(in.readString(), in.readList(in::readLong));
      case RECALL -> new Recall(in.readString(), in.readList(() -> new JobId(in.readUuid())));
      case RUN_NOW -> new RunNow(in.readString(), new JobId(in.readUuid()), in.readString());
      case DECLARE_QUEUE ->
          new DeclareQueue(
              in.readString(),
              in.readString(),
              in.readBoolean(),
              in.readProperties().entrySet().stream()
                  .collect(
                      Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().toString())));
      case RESOLVE_UNIQUE_KEYS ->
          new ResolveUniqueKeys(
              in.readString(),
              in.readList(() -> new UniqueSend(in.readString(), new JobId(in.readUuid()))),
              in.readString());
      case DESCRIBE_WAIT ->
          new DescribeWait(in.readString(), new JobId(in.readUuid()), in.readString());
      case CLAIM_FIRST_STEP -> new ClaimFirstStep(new JobId(in.readUuid()), in.readLong());
      case VERIFY_CONSUMER -> new VerifyConsumer(in.readString());
      case EMPTY_QUEUE -> new EmptyQueue(in.readString(), in.readString());
      case DROP_QUEUE -> new DropQueue(in.readString());
      case DECLARE_TOPIC -> new DeclareTopic(in.readString());
      case DROP_TOPIC -> new DropTopic(in.readString());
      case REPORT -> new Report(in.readString());
      case LIST_CLIENTS -> new ListClients(in.readString());
      case APPLY_ACCOUNT_SNAPSHOT -> new ApplyAccountSnapshot(in.readBytes());
    };
  }

  private static Tag parseTag(String text) {
    Tag tag = TAGS_BY_TEXT.get(text);
    if (tag == null) {
      throw new IllegalArgumentException("Unknown broker command tag " + text);
    }
    return tag;
  }
}
