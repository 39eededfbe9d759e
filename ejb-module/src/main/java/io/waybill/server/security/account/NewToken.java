package io.waybill.server.security.account;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A newly created token. Its text is not stored, so it cannot be retrieved again. */
public record NewToken(String id, String label, @Nullable Instant expiresAt, String token) {
  @Override
  public String toString() {
    return id;
  }
}
