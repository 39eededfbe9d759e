package io.waybill.limits;

import static io.waybill.limits.ProtocolClients.assertRejected;
import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/** The limits on users, groups and tokens. */
final class AccountLimits {
  private static final String USER = "/users/limited";

  private AccountLimits() {}

  @ChecksLimit("The name of a user")
  static void checkUserName(DocumentedLimit limit, ProtocolClients clients) {
    clients.rest.put("/users/" + "n".repeat(limit.getValue()), "{}").assertSuccess();
    assertRejected(
        clients.rest.put("/users/" + "n".repeat(limit.getValueAboveLimit()), "{}"),
        limit.getExpectedText());
  }

  @ChecksLimit("A password")
  static void checkPassword(DocumentedLimit limit, ProtocolClients clients) {
    String change = "{\"password\": \"%s\"}";
    clients.rest.put(USER, change.formatted("p".repeat(limit.getValue(1)))).assertSuccess();
    assertRejected(
        clients.rest.put(USER, change.formatted("p".repeat(limit.getValue(1) + 1))),
        "to " + limit.getValue(1));
  }

  @ChecksLimit("A user's groups")
  static void checkGroupsAndGrants(DocumentedLimit limit, ProtocolClients clients) {
    assertRejected(
        clients.rest.put(
            USER,
            "{\"groups\": [%s]}".formatted(joinNumbered("\"g%d\"", limit.getValueAboveLimit()))),
        limit.getExpectedText());
    assertRejected(
        clients.rest.put(
            USER,
            "{\"grants\": {%s}}"
                .formatted(joinNumbered("\"q%d\": [\"send\"]", limit.getValue(1) + 1))),
        limit.getValue(1) + " grants");
  }

  @ChecksLimit("Stars in a grant")
  static void checkWildcards(DocumentedLimit limit, ProtocolClients clients) {
    assertRejected(
        clients.rest.put(
            USER,
            "{\"grants\": {\"%s\": [\"send\"]}}"
                .formatted("q*".repeat(limit.getValueAboveLimit()))),
        "up to " + limit.getExpectedText());
  }

  @ChecksLimit("A user's tokens")
  static void checkTokens(DocumentedLimit limit, ProtocolClients clients) {
    clients.rest.put(USER, "{}").assertSuccess();
    assertRejected(
        clients.rest.post(
            USER + "/tokens", "{\"label\": \"%s\"}".formatted("l".repeat(limit.getValue(1) + 1))),
        "" + limit.getValue(1));
    IntStream.range(0, limit.getValue())
        .forEach(n -> clients.rest.post(USER + "/tokens").assertSuccess());
    assertRejected(clients.rest.post(USER + "/tokens"), limit.getExpectedText());
  }

  private static String joinNumbered(String item, int count) {
    return IntStream.range(0, count).mapToObj(item::formatted).collect(joining(","));
  }
}
