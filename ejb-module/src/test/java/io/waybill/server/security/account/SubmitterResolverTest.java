package io.waybill.server.security.account;

import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.User;
import io.waybill.server.security.caller.Caller;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SubmitterResolverTest {
  private static final AccountSnapshot SNAPSHOT =
      new AccountSnapshot(
          1, List.of(User.ofName("ann").withGeneration(2), User.ofName("bob")), List.of());
  private static final Set<String> STORED_USER_NAMES = Set.of("ann", "bob", "deleted");

  private static Optional<Caller> resolveCaller(String submitterId) {
    return SubmitterResolver.resolveCaller(submitterId, SNAPSHOT, STORED_USER_NAMES::contains);
  }

  @Test
  void currentUserResolvesToThatUser() {
    assertThat(resolveCaller("bob")).contains(Caller.ofUser("bob"));
    assertThat(resolveCaller("ann#2")).contains(Caller.ofUser("ann"));
  }

  @Test
  void deletedUserHasNoCaller() {
    assertThat(resolveCaller("deleted")).isEmpty();
    assertThat(resolveCaller("deleted#1")).isEmpty();
  }

  @Test
  void deletedUserDoesNotGetTheRightsOfTheUserThatReusesItsName() {
    assertThat(resolveCaller("ann")).isEmpty();
    assertThat(resolveCaller("ann#1")).isEmpty();
    // ReusedUserNamesMigration assigns this ID.
    assertThat(resolveCaller("bob#0")).isEmpty();
  }

  @Test
  void nameThatNoUserHasHadIsAnApplication() {
    assertThat(resolveCaller("erp")).contains(Caller.ofApplication("erp"));
  }
}
