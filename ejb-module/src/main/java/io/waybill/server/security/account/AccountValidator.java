package io.waybill.server.security.account;

import io.waybill.Limits;
import io.waybill.Right;
import io.waybill.WaybillException;
import io.waybill.internal.text.Names;
import io.waybill.security.account.AccountNames;
import io.waybill.security.account.Grant;
import io.waybill.security.authentication.PasswordHasher;
import io.waybill.security.authentication.TokenFormat;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Validates and normalizes account names, passwords and grants. */
final class AccountValidator {
  static final int MAX_GROUPS_PER_USER = 100;

  private static final int MAX_NAME_LENGTH = 100;
  private static final int MIN_PASSWORD_LENGTH = 8;
  private static final int MAX_PASSWORD_LENGTH = 1000;
  private static final int MAX_GRANTS = 100;
  private static final int MAX_WILDCARDS = 3;
  private static final Pattern NAME_SYNTAX =
      Pattern.compile("[\\p{L}\\p{Nd}][\\p{L}\\p{M}\\p{Nd} ._@'+-]*");
  private static final Pattern QUEUE_PATTERN_SYNTAX = Pattern.compile("[a-z0-9._@~*-]+");

  // The history records unauthenticated and internal callers under these names.
  private static final List<String> RESERVED_NAMES =
      List.of("anonymous", "local", "schedule", "waybill");

  private AccountValidator() {}

  static boolean isValidName(String name) {
    return name.length() <= MAX_NAME_LENGTH
        && NAME_SYNTAX.matcher(name).matches()
        && !RESERVED_NAMES.contains(name);
  }

  /** Validates a user or group name, and returns it in lower case. */
  static String normalizeName(String input) {
    String name = AccountNames.normalizeName(input);
    if (!isValidName(name)) {
      throw WaybillException.invalid(
              "\"%s\" is not a valid name; use up to %d letters, digits, spaces and . _ @ ' + -,"
                  + " starting with a letter or digit, and none of %s",
              input, MAX_NAME_LENGTH, RESERVED_NAMES)
          .inField("name");
    }
    return name;
  }

  static String hashPassword(String password) {
    if (password.length() < MIN_PASSWORD_LENGTH
        || password.length() > MAX_PASSWORD_LENGTH
        || TokenFormat.parseId(password) != null) {
      throw WaybillException.invalid(
              "use from %d to %d characters that are not a token",
              MIN_PASSWORD_LENGTH, MAX_PASSWORD_LENGTH)
          .inField("password");
    }
    return PasswordHasher.hashPassword(password);
  }

  /** Returns the grants sorted by pattern, omitting those with no rights. */
  static List<Grant> normalizeGrants(Map<String, Set<Right>> input) {
    var merged = new TreeMap<String, Set<Right>>();
    input.forEach((pattern, rights) ->
        merged.computeIfAbsent(normalizePattern(pattern), _ -> new HashSet<>()).addAll(rights));
    merged.values().removeIf(Set::isEmpty);
    if (merged.size() > MAX_GRANTS) {
      throw WaybillException.tooLarge(
          "A user or group can have no more than %d grants", MAX_GRANTS);
    }
    return merged.entrySet().stream()
        .map(it -> new Grant(it.getKey(), Set.copyOf(it.getValue())))
        .toList();
  }

  /** Returns {@code grants} with the rights for {@code pattern} replaced by {@code rights}. */
  static List<Grant> replaceGrant(List<Grant> grants, String pattern, Set<Right> rights) {
    var rightsByPattern = new TreeMap<String, Set<Right>>();
    grants.forEach(grant -> rightsByPattern.put(grant.pattern(), grant.rights()));
    rightsByPattern.put(normalizePattern(pattern), rights);
    return normalizeGrants(rightsByPattern);
  }

  private static String normalizePattern(String input) {
    String pattern = Names.toKey(input).replaceAll("\\*+", "*");
    if (pattern.length() > 2 * Limits.NAME_LENGTH + 1
        || !QUEUE_PATTERN_SYNTAX.matcher(pattern).matches()
        || pattern.chars().filter(character -> character == '*').count() > MAX_WILDCARDS) {
      throw WaybillException.invalid(
              "\"%s\" is not the name of a queue or topic, nor such a name with up to %d * in it",
              input, MAX_WILDCARDS)
          .inField("pattern");
    }
    return pattern;
  }

  static <T> T requireFound(@Nullable T value, String kind, String name) {
    if (value == null) {
      throw WaybillException.notFound("There is no %s %s", kind, name);
    }
    return value;
  }
}
