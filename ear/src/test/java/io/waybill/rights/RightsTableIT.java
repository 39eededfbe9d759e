package io.waybill.rights;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.waybill.Right;
import io.waybill.harness.TestServers;
import io.waybill.harness.TestUsers;
import io.waybill.harness.TestUsers.Credentials;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Tests every operation on every interface: anonymously, without each required right, and with only
 * the required rights.
 */
class RightsTableIT {
  private static final Map<String, Credentials> users = new HashMap<>();

  static List<Operation> table() throws Exception {
    return Stream.of(
            HttpOperations.readOperations(),
            RemoteOperations.createOperations(),
            BrokerOperations.createOperations())
        .flatMap(List::stream)
        .toList();
  }

  @Test
  void everyEndpointIsInTheTable() throws Exception {
    List<String> rows = table().stream().map(Operation::endpoint).toList();

    assertThat(Endpoints.findAll())
        .contains("POST /api/jobs/{}/retry", "POST /jobs/*", "Jobs.retry/1")
        .filteredOn(
            endpoint -> rows.stream().noneMatch(row -> Endpoints.isCoveredBy(endpoint, row)))
        .as("Endpoints with no row in rights/http.txt or RemoteOperations")
        .isEmpty();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("table")
  void onlyAUserWithTheRightMayDoIt(Operation operation) throws Exception {
    try (var fixture = new PermissionFixture()) {
      Operation.Attempt attempt = operation.attempt();
      assertThat(attempt.succeeds(fixture, null))
          .as("%s, with no login", operation)
          .isEqualTo(operation.requiredRights().equals("nothing"));
      for (String grants : createInsufficientGrants(operation.requiredRights())) {
        assertThat(attempt.succeeds(fixture, getUser(grants)))
            .as("%s, with %s", operation, grants)
            .isFalse();
      }
      assertThat(attempt.succeeds(fixture, getUserWithRights(operation.requiredRights())))
          .as("%s, with the right", operation)
          .isEqualTo(!operation.requiredRights().equals("nobody"));
    }
  }

  private static Credentials getUserWithRights(String requiredRights) {
    return switch (requiredRights) {
      case "nothing", "login" -> getUser("");
      case "password" -> TestUsers.createWithPassword(TestServers.getShared(), "{}");
      case "administrator", "nobody" -> getUser(formatGrant("*", Stream.of(Right.ADMINISTER)));
      case "send-any", "view send-any" -> getUserWithRights(requiredRights.replace("-any", ""));
      case "signal" -> getUserWithRights("view send");
      case "view-all" -> getUser(formatGrant("*", Stream.of(Right.VIEW)));
      default -> getUser(formatGrant(PermissionFixture.NAME_PATTERN, parseRights(requiredRights)));
    };
  }

  /** Returns the maximal grants that lack one of the required rights. */
  private static List<String> createInsufficientGrants(String requiredRights) {
    return switch (requiredRights) {
      case "nothing", "nobody", "login", "password" -> List.of();
      case "administrator" ->
          List.of(createGrantsWithout(Right.ADMINISTER, "*", PermissionFixture.NAME_PATTERN));
      case "send-any" -> List.of(formatGrant("*", Stream.of(Right.OPERATE, Right.CONSUME)));
      case "view send-any" ->
          Stream.of("view", "send-any")
              .flatMap(right -> createInsufficientGrants(right).stream())
              .toList();
      // A signal requires view, and either send or operate.
      case "signal" ->
          List.of(
              createGrantsWithout(Right.VIEW, PermissionFixture.NAME_PATTERN, "elsewhere*"),
              formatGrant(PermissionFixture.NAME_PATTERN, parseRights("view-bodies consume")));
      case "view-all" ->
          List.of(createGrantsWithout(Right.VIEW, "*", PermissionFixture.NAME_PATTERN));
      default ->
          parseRights(requiredRights)
              .map(
                  right -> createGrantsWithout(right, PermissionFixture.NAME_PATTERN, "elsewhere*"))
              .toList();
    };
  }

  private static String createGrantsWithout(
      Right missingRight, String pattern, String administeredPattern) {
    return formatGrant(
            pattern, Arrays.stream(Right.values()).filter(right -> !right.includes(missingRight)))
        + ", "
        + formatGrant(administeredPattern, Stream.of(Right.ADMINISTER));
  }

  private static Stream<Right> parseRights(String requiredRights) {
    return Arrays.stream(requiredRights.split(" ", -1)).map(Right::parse);
  }

  private static String formatGrant(String pattern, Stream<Right> rights) {
    return rights
        .map(Right::toString)
        .collect(joining("\", \"", "\"" + pattern + "\": [\"", "\"]"));
  }

  private static Credentials getUser(String grants) {
    return users.computeIfAbsent(
        grants, all -> TestUsers.createWithToken(TestServers.getShared(), "{" + all + "}"));
  }
}
