package io.waybill.harness;

import io.waybill.testbed.Server;
import jakarta.json.JsonObject;
import java.net.http.HttpRequest;
import java.util.concurrent.atomic.AtomicInteger;

/** Creates users through REST, as the admin. Prefer a token: a password costs two bcrypt hashes. */
public final class TestUsers {
  /** The password of each user from {@link #createWithPassword}. */
  public static final String PASSWORD = "correct horse é";

  private static final AtomicInteger nameCounter = new AtomicInteger();

  /** A user name with its password or a token. Every interface accepts either as the password. */
  public record Credentials(String name, String secret) {
    /**
     * Creates a request for a path below {@code /waybill/api}, to complete and pass to {@link
     * RestClient#send}.
     */
    public HttpRequest.Builder createRequest(Server server, String path) {
      return HttpRequest.newBuilder(server.resolveUri("/waybill/api" + path))
          .header("Authorization", RestClient.createBasicAuthHeader(name, secret));
    }
  }

  private TestUsers() {}

  /** Generates a user name that no other test uses. */
  public static String generateName() {
    return "user-" + nameCounter.incrementAndGet();
  }

  /** A new user with a token, and with grants such as <code>{"orders*": ["send"]}</code>. */
  public static Credentials createWithToken(Server server, String grants) {
    String name = generateName();
    new RestClient(server)
        .put("/users/" + name, "{\"grants\": %s}".formatted(grants))
        .assertSuccess();
    return new Credentials(name, createToken(server, name).getString("token"));
  }

  /** A new user with {@link #PASSWORD} and these grants. */
  public static Credentials createWithPassword(Server server, String grants) {
    String name = generateName();
    String fields = "{\"password\": \"%s\", \"grants\": %s}".formatted(PASSWORD, grants);
    new RestClient(server).put("/users/" + name, fields).assertSuccess();
    return new Credentials(name, PASSWORD);
  }

  /**
   * Creates another token for {@code user}, and returns its {@code id} and its text, {@code token}.
   */
  public static JsonObject createToken(Server server, String user) {
    return new RestClient(server).post("/users/" + user + "/tokens").assertSuccess().getJson();
  }
}
