package io.waybill.server.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.wire.codec.Decoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NodeStatusTest {
  private static final NodeStatus IDLE_STATUS =
      new NodeStatus("node-1", List.of(), Map.of("orders", 2), Map.of("mail", "timeout"), false);

  @Test
  void statusSurvivesEncoding() {
    assertThat(decodeStatus(IDLE_STATUS.encode("id").toBytes())).isEqualTo(IDLE_STATUS);
  }

  @Test
  void statusWithoutTheChangeFlagCountsAsChanged() {
    byte[] bytes = IDLE_STATUS.encode("id").toBytes();
    assertThat(decodeStatus(Arrays.copyOf(bytes, bytes.length - 1)).hasRecentChange()).isTrue();
  }

  private static NodeStatus decodeStatus(byte[] bytes) {
    var decoder = new Decoder(bytes);
    assertThat(decoder.readString()).isEqualTo("id");
    return NodeStatus.decode(decoder);
  }
}
