package io.waybill.security.account;

import io.waybill.Right;
import io.waybill.wire.codec.Decoder;
import io.waybill.wire.codec.Encoder;
import java.util.List;
import java.util.Set;

/** Encodes an account snapshot for the broker. */
public final class AccountSnapshotCodec {
  private static final int TAG_WITHOUT_GENERATIONS = 1;
  private static final int TAG = 2;

  private AccountSnapshotCodec() {}

  public static byte[] encode(AccountSnapshot snapshot) {
    var out = new Encoder().writeByte(TAG).writeLong(snapshot.getVersion());
    out.writeList(snapshot.getUsers(), user -> write(out, user));
    out.writeList(
        snapshot.getGroups(), group -> write(out.writeString(group.name()), group.grants()));
    return out.toBytes();
  }

  public static AccountSnapshot decode(byte[] bytes) {
    var in = new Decoder(bytes);
    int tag = in.readByte();
    if (tag != TAG && tag != TAG_WITHOUT_GENERATIONS) {
      throw new IllegalArgumentException("Unknown account snapshot format " + tag);
    }
    return new AccountSnapshot(
        in.readLong(),
        in.readList(() -> readUser(in, tag == TAG)),
        in.readList(() -> new Group(in.readString(), readGrants(in))));
  }

  private static void write(Encoder out, User user) {
    out.writeString(user.name())
        .writeString(user.passwordHash())
        .writeBoolean(user.disabled())
        .writeBoolean(user.outside());
    write(out.writeList(user.groups(), out::writeString), user.grants());
    out.writeList(
        user.tokens(),
        token ->
            out.writeString(token.id())
                .writeString(token.label())
                .writeString(token.digest())
                .writeLong(token.createdAt())
                .writeLong(token.expiresAt()));
    out.writeInt(user.generation()).writeLong(user.loginEpoch());
  }

  private static void write(Encoder out, List<Grant> grants) {
    out.writeList(
        grants,
        grant ->
            out.writeString(grant.pattern())
                .writeList(grant.rights(), right -> out.writeString(right.name())));
  }

  private static User readUser(Decoder in, boolean hasGenerations) {
    return new User(
        in.readString(),
        in.readString(),
        in.readBoolean(),
        in.readBoolean(),
        in.readList(in::readString),
        readGrants(in),
        in.readList(() ->
            new Token(
                in.readString(), in.readString(), in.readString(), in.readLong(), in.readLong())),
        hasGenerations ? in.readInt() : 0,
        hasGenerations ? in.readLong() : 0);
  }

  private static List<Grant> readGrants(Decoder in) {
    return in.readList(() ->
        new Grant(in.readString(), Set.copyOf(in.readList(() -> Right.valueOf(in.readString())))));
  }
}
