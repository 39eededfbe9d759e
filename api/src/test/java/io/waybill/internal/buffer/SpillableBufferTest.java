package io.waybill.internal.buffer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SpillableBufferTest {
  private final byte[] content = new byte[3 << 20];
  private final SpillableBuffer buffer = new SpillableBuffer(content.length);

  @BeforeEach
  void writeContent() throws IOException {
    new Random(1).nextBytes(content);
    int chunkBytes = 1 << 19;
    for (int offset = 0; offset < content.length; offset += chunkBytes) {
      buffer.write(content, offset, chunkBytes);
    }
    assertThat(buffer.isOnDisk()).isTrue();
  }

  @AfterEach
  void releaseBuffer() {
    Thread.interrupted();
    buffer.releaseStorage();
  }

  @Test
  void anInterruptedReaderLeavesTheFileOpenForTheNextAttempt() throws IOException {
    Thread.currentThread().interrupt();
    assertThat(buffer.openInputStream().read()).isEqualTo(content[0] & 0xff);
    assertThat(Thread.interrupted()).as("interrupt status").isTrue();

    assertThat(buffer.openInputStream().readAllBytes()).isEqualTo(content);
  }

  @Test
  void eachStreamHasItsOwnPosition() throws IOException {
    InputStream first = buffer.openInputStream();
    assertThat(first.readNBytes(100)).isEqualTo(Arrays.copyOf(content, 100));

    assertThat(buffer.openInputStream().readAllBytes()).isEqualTo(content);
    assertThat(first.readAllBytes()).isEqualTo(Arrays.copyOfRange(content, 100, content.length));
  }

  @Test
  void readingAReleasedBufferFails() {
    InputStream stream = buffer.openInputStream();
    buffer.releaseStorage();

    assertThatIOException().isThrownBy(stream::read);
  }
}
