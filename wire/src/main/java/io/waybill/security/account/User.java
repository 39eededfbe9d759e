package io.waybill.security.account;

import java.util.List;

/**
 * A user account. The component names are the stored JSON format.
 *
 * @param passwordHash empty if the user has no local password
 * @param outside whether an external Elytron domain verifies the password and supplies the groups
 * @param generation the number of deleted users that had this name; see {@link SubmitterIds}
 * @param loginEpoch a login is valid only while this value is unchanged
 */
public record User(
    String name,
    String passwordHash,
    boolean disabled,
    boolean outside,
    List<String> groups,
    List<Grant> grants,
    List<Token> tokens,
    int generation,
    long loginEpoch) {

  /** A user with no password and no rights. */
  public static User ofName(String name) {
    return new User(name, "", false, false, List.of(), List.of(), List.of(), 0, 0);
  }

  public User withPasswordHash(String hash) {
    return new User(name, hash, disabled, outside, groups, grants, tokens, generation, loginEpoch);
  }

  public User withDisabled(boolean value) {
    return new User(
        name, passwordHash, value, outside, groups, grants, tokens, generation, loginEpoch);
  }

  public User withExternal(boolean value) {
    return new User(
        name, passwordHash, disabled, value, groups, grants, tokens, generation, loginEpoch);
  }

  public User withGroups(List<String> value) {
    return new User(
        name, passwordHash, disabled, outside, value, grants, tokens, generation, loginEpoch);
  }

  public User withGrants(List<Grant> value) {
    return new User(
        name, passwordHash, disabled, outside, groups, value, tokens, generation, loginEpoch);
  }

  public User withTokens(List<Token> value) {
    return new User(
        name, passwordHash, disabled, outside, groups, grants, value, generation, loginEpoch);
  }

  public User withGeneration(int value) {
    return new User(
        name, passwordHash, disabled, outside, groups, grants, tokens, value, loginEpoch);
  }

  public User withLoginEpoch(long value) {
    return new User(
        name, passwordHash, disabled, outside, groups, grants, tokens, generation, value);
  }

  @Override
  public String toString() {
    return name;
  }
}
