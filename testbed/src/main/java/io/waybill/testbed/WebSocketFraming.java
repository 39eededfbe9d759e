package io.waybill.testbed;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;

/**
 * The client side of RFC 6455. It writes a message of any size as one frame, as Node.js does; the
 * JDK's client would split it into fragments of 16 KiB.
 */
final class WebSocketFraming {
  private static final int FINAL_BINARY_FRAME = 0x82;
  private static final int CLOSE_FRAME = 0x88;
  private static final int MASK_BIT = 0x80;
  private static final int LENGTH_IN_16_BITS = 126;
  private static final int LENGTH_IN_64_BITS = 127;

  private WebSocketFraming() {}

  /** Performs the opening handshake. */
  static void upgradeConnection(Socket socket, String subprotocol) throws IOException {
    String request =
        """
        GET / HTTP/1.1\r
        Host: localhost\r
        Upgrade: websocket\r
        Connection: Upgrade\r
        Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
        Sec-WebSocket-Protocol: %s\r
        Sec-WebSocket-Version: 13\r
        \r
        """
            .formatted(subprotocol);
    socket.getOutputStream().write(request.getBytes(US_ASCII));
    var response = new StringBuilder();
    while (response.indexOf("\r\n\r\n") < 0) {
      int nextByte = socket.getInputStream().read();
      if (nextByte < 0) {
        throw new EOFException("The connection closed during the WebSocket handshake: " + response);
      }
      response.append((char) nextByte);
    }
    if (!response.toString().startsWith("HTTP/1.1 101")) {
      throw new IOException("Expected status 101 in the WebSocket handshake, but got: " + response);
    }
  }

  /** Writes each call's bytes as one frame. */
  static final class Output extends OutputStream {
    private final DataOutputStream output;

    Output(OutputStream output) {
      this.output = new DataOutputStream(output);
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] payload, int offset, int length) throws IOException {
      output.write(FINAL_BINARY_FRAME);
      // Section 5.2: the length uses the shortest of three encodings.
      if (length < LENGTH_IN_16_BITS) {
        output.write(MASK_BIT | length);
      } else if (length <= 0xffff) {
        output.write(MASK_BIT | LENGTH_IN_16_BITS);
        output.writeShort(length);
      } else {
        output.write(MASK_BIT | LENGTH_IN_64_BITS);
        output.writeLong(length);
      }
      output.writeInt(0); // A masking key of zero leaves the payload unchanged.
      output.write(payload, offset, length);
    }
  }

  /** Reads the concatenated payloads of the server's frames, up to a close frame. */
  static final class Input extends InputStream {
    private final DataInputStream input;
    private long remainingPayloadBytes;

    Input(InputStream input) {
      this.input = new DataInputStream(input);
    }

    @Override
    public int read() throws IOException {
      byte[] bytes = new byte[1];
      return read(bytes, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(bytes[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      while (remainingPayloadBytes == 0) {
        int firstByte = input.read();
        if (firstByte < 0 || firstByte == CLOSE_FRAME) {
          return -1;
        }
        remainingPayloadBytes = readPayloadLength();
      }
      int readLength = (int) Math.min(length, remainingPayloadBytes);
      input.readFully(bytes, offset, readLength);
      remainingPayloadBytes -= readLength;
      return readLength;
    }

    private long readPayloadLength() throws IOException {
      int shortLength = input.readUnsignedByte();
      return switch (shortLength) {
        case LENGTH_IN_16_BITS -> input.readUnsignedShort();
        case LENGTH_IN_64_BITS -> input.readLong();
        default -> shortLength;
      };
    }
  }
}
