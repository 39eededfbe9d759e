package io.waybill.broker.hold;

import java.nio.ByteBuffer;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.WriteBuffer;
import org.h2.mvstore.type.BasicDataType;

/** The stored form of an {@link IndexKey}. */
final class IndexKeyType extends BasicDataType<IndexKey> {
  private static final IndexKey.Index[] INDEXES = IndexKey.Index.values();

  @Override
  public int compare(IndexKey first, IndexKey second) {
    return first.compareTo(second);
  }

  @Override
  public int getMemory(IndexKey key) {
    return key.name().isEmpty() ? 48 : 88 + 2 * key.name().length();
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The stored code; the enum is append-only.
  public void write(WriteBuffer out, IndexKey key) {
    out.put((byte) key.index().ordinal())
        .putVarInt(key.name().length())
        .putStringData(key.name(), key.name().length())
        .putVarLong(key.major())
        .putVarLong(key.minor())
        .putVarLong(key.sequence());
  }

  @Override
  public IndexKey read(ByteBuffer in) {
    IndexKey.Index index = INDEXES[in.get()];
    int nameLength = DataUtils.readVarInt(in);
    return new IndexKey(
        index,
        nameLength == 0 ? "" : DataUtils.readString(in, nameLength),
        DataUtils.readVarLong(in),
        DataUtils.readVarLong(in),
        DataUtils.readVarLong(in));
  }

  @Override
  public IndexKey[] createStorage(int size) {
    return new IndexKey[size];
  }
}
