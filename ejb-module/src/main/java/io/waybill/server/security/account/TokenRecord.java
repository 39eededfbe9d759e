package io.waybill.server.security.account;

import io.waybill.security.account.Token;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A token, without its text. */
public record TokenRecord(String id, String label, Instant createdAt, @Nullable Instant expiresAt) {
  static TokenRecord of(Token token) {
    return new TokenRecord(
        token.id(),
        token.label(),
        Instant.ofEpochMilli(token.createdAt()),
        token.expiresAt() == 0 ? null : Instant.ofEpochMilli(token.expiresAt()));
  }
}
