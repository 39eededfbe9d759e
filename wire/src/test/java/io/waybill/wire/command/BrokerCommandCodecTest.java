package io.waybill.wire.command;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import io.waybill.wire.message.JobIdGenerator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BrokerCommandCodecTest {
  private static final Map<String, BrokerCommand> COMMANDS_BY_TAG =
      Map.ofEntries(
          entry("Acknowledge", new BrokerCommand.Acknowledge("session", List.of(1L, 2L))),
          entry("Release", new BrokerCommand.Release("session", List.of(3L))),
          entry("Recall", new BrokerCommand.Recall("orders", List.of(JobIdGenerator.nextId()))),
          entry("RunNow", new BrokerCommand.RunNow("orders", JobIdGenerator.nextId(), "admin")),
          entry(
              "DeclareQueue",
              new BrokerCommand.DeclareQueue("orders", "amount > 1", true, Map.of("pull", "true"))),
          entry(
              "ResolveUniqueKeys",
              new BrokerCommand.ResolveUniqueKeys(
                  "orders",
                  List.of(new BrokerCommand.UniqueSend("key", JobIdGenerator.nextId())),
                  "replies")),
          entry(
              "DescribeWait",
              new BrokerCommand.DescribeWait("orders", JobIdGenerator.nextId(), "replies")),
          entry("ClaimFirstStep", new BrokerCommand.ClaimFirstStep(JobIdGenerator.nextId(), 5)),
          entry("VerifyConsumer", new BrokerCommand.VerifyConsumer("session")),
          entry("EmptyQueue", new BrokerCommand.EmptyQueue("orders", "replies")),
          entry("DropQueue", new BrokerCommand.DropQueue("orders")),
          entry("DeclareTopic", new BrokerCommand.DeclareTopic("news")),
          entry("DropTopic", new BrokerCommand.DropTopic("news")),
          entry("Report", new BrokerCommand.Report("replies")),
          entry("ListClients", new BrokerCommand.ListClients("replies")),
          entry("UseRoster", new BrokerCommand.ApplyAccountSnapshot(new byte[] {1, 2, 3})));

  @Test
  void everyCommandStartsWithItsReleasedTag() {
    assertThat(COMMANDS_BY_TAG).hasSize(BrokerCommand.class.getPermittedSubclasses().length);
    COMMANDS_BY_TAG.forEach((tag, command) ->
        assertThat(new Decoder(BrokerCommandCodec.encodeCommand(command)).readString())
            .isEqualTo(tag));
  }

  @Test
  void unknownTagIsNamedInTheError() {
    byte[] bytes = new Encoder().writeString("CompactJournal").toBytes();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> BrokerCommandCodec.decodeCommand(bytes))
        .withMessageContaining("CompactJournal");
  }
}
