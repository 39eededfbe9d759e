package io.waybill.server.security.account;

import io.waybill.WaybillException;
import io.waybill.internal.text.Durations;
import io.waybill.internal.text.Names;
import io.waybill.internal.time.TimeSource;
import io.waybill.security.account.AccountSnapshot;
import io.waybill.security.account.Token;
import io.waybill.security.account.User;
import io.waybill.security.authentication.Authentication;
import io.waybill.security.authentication.CryptoFunctions;
import io.waybill.security.authentication.TokenFormat;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Authorizes, validates and applies changes to tokens and passwords. */
@ApplicationScoped
public class CredentialController {
  private static final int MAX_TOKENS = 20;
  private static final int MAX_LABEL_LENGTH = 100;
  private static final Duration MAX_TOKEN_LIFETIME = Duration.ofDays(3650);

  @Inject AccountUpdater accountUpdater;
  @Inject TimeSource clock;

  public NewToken createToken(String user, String label, @Nullable Duration lifetime) {
    AccountUpdater.requireSelfOrAdministrator(user);
    // Otherwise a stolen token could create tokens that survive its revocation.
    if (HttpAuthentication.getCurrent().toAuthentication().isTokenBased()
        && !AccountUpdater.isAdministrator()) {
      throw WaybillException.forbidden(
          "A token cannot create another token; log in with the password");
    }
    if (label.length() > MAX_LABEL_LENGTH || label.chars().anyMatch(Character::isISOControl)) {
      throw WaybillException.invalid("use one line of up to %d characters", MAX_LABEL_LENGTH)
          .inField("label");
    }
    if (lifetime != null
        && (lifetime.toMillis() <= 0 || lifetime.compareTo(MAX_TOKEN_LIFETIME) > 0)) {
      throw WaybillException.invalid(
              "use more than 0 and at most %s", Durations.format(MAX_TOKEN_LIFETIME))
          .inField("expiresIn");
    }
    String id = TokenFormat.generateId();
    String text = TokenFormat.generateToken(id);
    long now = clock.millis();
    var token =
        new Token(
            id,
            label.strip(),
            CryptoFunctions.sha256(text),
            now,
            lifetime == null ? 0 : now + lifetime.toMillis());
    accountUpdater.storeWithoutAdminCheck(
        "make-token",
        user,
        id + " " + token.label(),
        snapshotBuilder -> snapshotBuilder.updateUser(user, owner -> addToken(owner, token)));
    return new NewToken(id, token.label(), TokenRecord.of(token).expiresAt(), text);
  }

  private static User addToken(User owner, Token token) {
    List<Token> tokens =
        Stream.concat(owner.tokens().stream(), Stream.of(token))
            .filter(it -> !it.hasExpired(token.createdAt()))
            .toList();
    if (tokens.size() > MAX_TOKENS) {
      throw WaybillException.tooLarge(
          "A user can have no more than %d tokens; revoke one", MAX_TOKENS);
    }
    return owner.withTokens(tokens);
  }

  public void revokeToken(String user, String idOrToken) {
    AccountUpdater.requireSelfOrAdministrator(user);
    // A complete token is also accepted, and must not appear in an error message.
    String parsedId = TokenFormat.parseId(idOrToken.strip());
    String id = parsedId == null ? Names.toKey(idOrToken) : parsedId;
    accountUpdater.storeWithoutAdminCheck(
        "revoke-token",
        user,
        id,
        snapshotBuilder -> {
          User owner = snapshotBuilder.getUser(user);
          List<Token> remainingTokens =
              owner.tokens().stream().filter(it -> !it.id().equals(id)).toList();
          if (remainingTokens.size() == owner.tokens().size()) {
            throw WaybillException.notFound("%s has no such token", owner.name());
          }
          snapshotBuilder.put(owner.withTokens(remainingTokens));
        });
  }

  public HttpAuthentication changePassword(
      String currentPassword, String password, String address) {
    String name = HttpAuthentication.getCurrent().user();
    if (AccountValidator.requireFound(AccountSnapshot.getCurrent().findUser(name), "user", name)
        .outside()) {
      throw WaybillException.conflict("Your password is kept in another security domain");
    }
    try {
      if (HttpAuthentication.authenticatePassword(name, currentPassword, address)
          .filter(it -> !it.toAuthentication().isTokenBased())
          .isEmpty()) {
        throw WaybillException.invalid("this is not your current password").inField("current");
      }
    } catch (HttpAuthentication.ThrottledException e) {
      throw WaybillException.unavailable(String.valueOf(e.getMessage()), null);
    }
    String hash = AccountValidator.hashPassword(password);
    accountUpdater.storeWithoutAdminCheck(
        "change-password",
        name,
        "",
        snapshotBuilder -> snapshotBuilder.updateUser(name, user -> user.withPasswordHash(hash)));
    User user =
        User.ofName(name)
            .withPasswordHash(hash)
            .withLoginEpoch(HttpAuthentication.getCurrent().epoch());
    return HttpAuthentication.of(Authentication.ofPassword(user)).orElseThrow();
  }
}
