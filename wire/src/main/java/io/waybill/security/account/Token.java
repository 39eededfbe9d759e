package io.waybill.security.account;

/**
 * An API token. Only its digest is stored.
 *
 * @param expiresAt in epoch milliseconds, like {@code createdAt}; 0 for never
 */
public record Token(String id, String label, String digest, long createdAt, long expiresAt) {
  public boolean hasExpired(long now) {
    return expiresAt != 0 && now >= expiresAt;
  }
}
