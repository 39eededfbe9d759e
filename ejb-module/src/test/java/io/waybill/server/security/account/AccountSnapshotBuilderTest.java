package io.waybill.server.security.account;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.Group;
import io.waybill.security.account.User;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AccountSnapshotBuilderTest {
  @Test
  void userLimitAllowsUpdatesButRejectsNewUsers() {
    var builder = new AccountSnapshotBuilder(new AccountSnapshot(1, List.of(), List.of()));
    IntStream.range(0, 5000).forEach(n -> builder.put(User.ofName("user-" + n)));

    builder.updateUser("user-0", user -> user.withDisabled(true));

    assertThatThrownBy(() -> builder.put(User.ofName("one-more")))
        .hasMessageContaining("5000 users");
  }

  @Test
  void groupLimitRejectsNewGroups() {
    var builder = new AccountSnapshotBuilder(new AccountSnapshot(1, List.of(), List.of()));
    IntStream.range(0, 1000).forEach(n -> builder.put(new Group("group-" + n, List.of())));

    assertThatThrownBy(() -> builder.put(new Group("one-more", List.of())))
        .hasMessageContaining("1000 groups");
  }
}
