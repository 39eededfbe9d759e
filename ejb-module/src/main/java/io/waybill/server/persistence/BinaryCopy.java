package io.waybill.server.persistence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Inserts rows with binary {@code COPY}, the fastest insert path in PostgreSQL. */
final class BinaryCopy {
  private static final byte[] SIGNATURE = "PGCOPY\n\377\r\n\0".getBytes(ISO_8859_1);
  private static final int CHUNK_BYTES = 64 << 10;

  private BinaryCopy() {}

  static void insert(
      PGConnection connection, String table, String columns, List<@Nullable Object[]> rows)
      throws SQLException {
    CopyIn copy =
        connection
            .getCopyAPI()
            .copyIn("copy %s (%s) from stdin (format binary)".formatted(table, columns));
    try {
      ByteBuf out = Unpooled.buffer(2 * CHUNK_BYTES).writeBytes(SIGNATURE).writeInt(0).writeInt(0);
      for (@Nullable Object[] row : rows) {
        out.writeShort(row.length);
        for (Object value : row) {
          writeValue(out, value);
        }
        if (out.writerIndex() > CHUNK_BYTES) {
          flushBuffer(out, copy);
        }
      }
      flushBuffer(out.writeShort(-1), copy);
      copy.endCopy();
    } finally {
      if (copy.isActive()) {
        copy.cancelCopy();
      }
    }
  }

  private static void flushBuffer(ByteBuf out, CopyIn copy) throws SQLException {
    copy.writeToCopy(out.array(), out.arrayOffset(), out.writerIndex());
    out.clear();
  }

  private static void writeValue(ByteBuf out, @Nullable Object value) {
    switch (value) {
      case null -> out.writeInt(-1);
      case Long number -> out.writeInt(Long.BYTES).writeLong(number);
      case Integer number -> out.writeInt(Integer.BYTES).writeInt(number);
      case UUID id ->
          out.writeInt(2 * Long.BYTES)
              .writeLong(id.getMostSignificantBits())
              .writeLong(id.getLeastSignificantBits());
      default -> {
        byte[] bytes =
            value instanceof String text ? BatchSql.sanitize(text).getBytes(UTF_8) : (byte[]) value;
        out.writeInt(bytes.length).writeBytes(bytes);
      }
    }
  }
}
