package io.waybill.security.account;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.wire.codec.Encoder;
import java.util.List;
import org.junit.jupiter.api.Test;

class AccountSnapshotCodecTest {
  @Test
  void generationAndLoginEpochRoundTrip() {
    User user = User.ofName("ann").withGeneration(2).withLoginEpoch(1234);

    AccountSnapshot decoded =
        AccountSnapshotCodec.decode(
            AccountSnapshotCodec.encode(new AccountSnapshot(1, List.of(user), List.of())));

    assertThat(decoded.getUsers()).containsExactly(user);
    assertThat(decoded.getSubmitterId("ann")).isEqualTo("ann#2");
  }

  @Test
  void formatWithoutGenerationsIsDecoded() {
    var out = new Encoder().writeByte(1).writeLong(7);
    // Name, hash, two flags, then empty lists of groups, grants and tokens.
    out.writeInt(1)
        .writeString("ann")
        .writeString("")
        .writeBoolean(false)
        .writeBoolean(false)
        .writeInt(0)
        .writeInt(0)
        .writeInt(0);
    out.writeInt(0);

    assertThat(AccountSnapshotCodec.decode(out.toBytes()).getUsers())
        .containsExactly(User.ofName("ann"));
  }
}
