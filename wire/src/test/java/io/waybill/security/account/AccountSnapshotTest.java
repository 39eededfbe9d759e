package io.waybill.security.account;

import static io.waybill.Right.CONSUME;
import static io.waybill.Right.OPERATE;
import static io.waybill.Right.SEND;
import static io.waybill.Right.VIEW;
import static io.waybill.Right.VIEW_BODIES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AccountSnapshotTest {
  private final User ann =
      User.ofName("ann")
          .withPasswordHash("hash")
          .withGroups(List.of("support", "deleted"))
          .withGrants(List.of(new Grant("orders.*", Set.of(SEND, CONSUME))))
          .withTokens(List.of(new Token("id", "till", "digest", 1, 2)));
  private final Group support = new Group("support", List.of(new Grant("claims", Set.of(OPERATE))));
  private final AccountSnapshot snapshot = new AccountSnapshot(7, List.of(ann), List.of(support));

  @Test
  void userHasItsOwnRightsAndItsGroupsAndNoOthers() {
    assertThat(snapshot.hasRight("ann", SEND, "Orders.EU")).isTrue();
    assertThat(snapshot.hasRight("ann", SEND, "orders-eu")).isFalse();
    assertThat(snapshot.hasRight("ann", VIEW, "claims")).isTrue();
    assertThat(snapshot.hasRight("ann", VIEW_BODIES, "claims")).isFalse();
    assertThat(snapshot.hasRight("bob", VIEW, "claims")).isFalse();
  }

  @Test
  void subscriptionTakesItsRightsFromItsTopicAndNotFromItsOwnName() {
    assertThat(snapshot.hasRight("ann", CONSUME, "audit@orders.eu")).isTrue();
    assertThat(snapshot.hasRight("ann", CONSUME, "orders.eu@salaries")).isFalse();
  }

  @Test
  void disabledUserHasNoRights() {
    assertThat(
            new AccountSnapshot(8, List.of(ann.withDisabled(true)), List.of())
                .hasRight("ann", SEND, "orders.eu"))
        .isFalse();
  }

  @Test
  void snapshotRoundTripsThroughItsCodec() {
    AccountSnapshot copy = AccountSnapshotCodec.decode(AccountSnapshotCodec.encode(snapshot));

    assertThat(copy.getVersion()).isEqualTo(7);
    assertThat(copy.getUsers()).containsExactly(ann);
    assertThat(copy.getGroups()).containsExactly(support);
  }
}
