package io.waybill.wire.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Body;
import java.io.IOException;
import org.apache.activemq.artemis.api.core.ActiveMQBuffers;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.junit.jupiter.api.Test;

class TextMessageStreamTest {
  @Test
  void bytesEqualTheClientsOwnEncoding() throws IOException {
    String text = "aü李😀".repeat(10_000);
    var buffer = ActiveMQBuffers.dynamicBuffer(1024);
    buffer.writeNullableSimpleString(SimpleString.of(text));
    byte[] expected = new byte[buffer.readableBytes()];
    buffer.readBytes(expected);

    try (var stream = new TextMessageStream(Body.text(text, null))) {
      assertThat(stream.readAllBytes()).isEqualTo(expected);
    }
  }
}
