package io.waybill.rights;

import io.waybill.harness.TestUsers.Credentials;

/**
 * One row of the permission table.
 *
 * @param endpoint as {@link Endpoints} names it
 * @param requiredRights space-separated rights; or {@code administrator}, {@code view-all}, {@code
 *     login}, {@code password} (a login that has one), {@code nothing}, or {@code nobody} for an
 *     operation that is always denied
 */
record Operation(String title, String endpoint, String requiredRights, Attempt attempt) {
  /** Performs the operation as a user, or anonymously if the credentials are null. */
  interface Attempt {
    /** Returns false if it was denied or returned no data. Any other failure is thrown. */
    boolean succeeds(PermissionFixture fixture, Credentials credentials) throws Exception;
  }

  @Override
  public String toString() {
    return title;
  }
}
