package io.waybill.security.authentication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class LoginRateLimiterTest {
  private static final String CORRECT_PASSWORD = "right";

  private long now;
  private boolean cached;
  private int hashCount;
  private final LoginRateLimiter rateLimiter = new LoginRateLimiter(() -> now);

  @Test
  void onlyTheFirstCallWithACorrectPasswordIsHashed() throws LoginThrottledException {
    for (int call = 0; call < 1000; call++) {
      assertThat(checkLogin("ann", "here", CORRECT_PASSWORD)).isTrue();
    }
    assertThat(hashCount).isEqualTo(1);
  }

  @Test
  void tenWrongPasswordsThrottleOnlyThatAddress() throws LoginThrottledException {
    checkLogin("ann", "there", CORRECT_PASSWORD);
    for (int attempt = 0; attempt < 10; attempt++) {
      assertThat(checkLogin("ann", "there", "guess " + attempt)).isFalse();
    }

    assertThatThrownBy(() -> checkLogin("ann", "there", "one more"))
        .isInstanceOf(LoginThrottledException.class);
    assertThatThrownBy(() -> checkLogin("ann", "there", CORRECT_PASSWORD))
        .isInstanceOf(LoginThrottledException.class);
    assertThat(checkLogin("ann", "here", CORRECT_PASSWORD)).isTrue();

    now += 1_000_000_000L;
    assertThat(checkLogin("ann", "there", CORRECT_PASSWORD)).isTrue();
    assertThat(checkLogin("ann", "there", "one more")).isFalse();
    assertThatThrownBy(() -> checkLogin("ann", "there", "and another"))
        .isInstanceOf(LoginThrottledException.class);
  }

  @Test
  void repeatedStalePasswordThrottlesNoOtherLogin() throws LoginThrottledException {
    for (int call = 0; call < 1000; call++) {
      assertThat(checkLogin("ann", "here", "old")).isFalse();
    }
    assertThat(checkLogin("ann", "here", CORRECT_PASSWORD)).isTrue();
    assertThat(hashCount).isEqualTo(2);
  }

  @Test
  void attemptsAcrossManyUserNamesAreThrottled() throws LoginThrottledException {
    for (int user = 0; user < 100; user++) {
      checkLogin("user " + user, "there", "common");
    }
    assertThatThrownBy(() -> checkLogin("ann", "there", "common"))
        .isInstanceOf(LoginThrottledException.class);
    assertThat(hashCount).isEqualTo(100);
  }

  private boolean checkLogin(String user, String address, String password)
      throws LoginThrottledException {
    boolean isCorrect = password.equals(CORRECT_PASSWORD);
    return rateLimiter.checkAttempt(
        new LoginRateLimiter.LoginAttempt(
            user,
            new LoginSource(address, false),
            password,
            () -> cached && isCorrect,
            () -> {
              hashCount++;
              cached |= isCorrect;
              return isCorrect;
            }));
  }
}
