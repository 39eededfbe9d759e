package io.waybill.server.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.WaybillException;
import io.waybill.internal.time.TimeSource;
import io.waybill.server.settings.SettingsMap;
import io.waybill.wire.message.JobMetadata;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.io.entity.InputStreamEntity;

/** An HTTP endpoint. A job supplies only the body, its content type and the trace context. */
final class HttpTarget implements Target {
  static final String HEADER_PREFIX = "header.";
  static final String URL = "url";

  /** The headers that Waybill sets or that control the connection. */
  static final Pattern RESERVED_HEADER =
      Pattern.compile(
          "(?i)Connection|Content-Length|Expect|Host|Idempotency-Key|Transfer-Encoding|Upgrade");

  private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern HEADER_VALUE = Pattern.compile("[\\t\\x20-\\x7E\\xA0-\\xFF]*");
  private static final String CONTENT_TYPE = "Content-Type";
  // Masking a shorter value, such as "1", would make error messages unreadable.
  private static final int MIN_REDACTED_LENGTH = 4;

  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<String> secrets;
  private final TargetUrl url;
  private final String method;
  private final Duration timeout;
  private final TimeSource clock;

  HttpTarget(SettingsMap settingsMap, TimeSource clock) {
    this.clock = clock;
    url = settingsMap.parseValue(URL, "", TargetUrl::parse);
    method = settingsMap.parseChoice("method", "POST", "PUT", "PATCH", "DELETE", "GET");
    timeout = ConnectionSettings.parseTimeout(settingsMap);
    String user = settingsMap.getText("user");
    String password = settingsMap.getRawValue("password");
    boolean hasCredentials = !(user + password).isEmpty();
    if (!settingsMap.getText("token").isEmpty()) {
      if (hasCredentials) {
        throw WaybillException.invalid("give a token or a login, not both").inField("token");
      }
      setHeader("token", "Authorization", "Bearer " + settingsMap.getText("token"));
    } else if (hasCredentials) {
      byte[] credentials = (user + ":" + password).getBytes(UTF_8);
      setHeader(
          "user", "Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
    }
    settingsMap
        .getByPrefix(HEADER_PREFIX)
        .forEach((name, value) -> setHeader(HEADER_PREFIX + name, name, value));
    secrets = collectSecrets(settingsMap);
  }

  // No error message quotes the value, which is a secret.
  private void setHeader(String field, String name, String value) {
    if (RESERVED_HEADER.matcher(name).matches()) {
      throw WaybillException.invalid("the header %s is reserved", name).inField(field);
    } else if (!HEADER_NAME.matcher(name).matches() || !HEADER_VALUE.matcher(value).matches()) {
      throw WaybillException.invalid("the name or value has a character that no header may have")
          .inField(field);
    } else if (headers.put(name, value) != null) {
      throw WaybillException.invalid("another setting already sets the header %s", name)
          .inField(field);
    }
  }

  /** Returns the secrets, longest first, so that one that contains another is masked whole. */
  private List<String> collectSecrets(SettingsMap settingsMap) {
    var values = new ArrayList<>(List.of(url.pathAndQuery().split("[?&]", -1)));
    values.add(settingsMap.getText("token"));
    values.add(settingsMap.getText("password"));
    headers.forEach((name, value) -> values.add(name.equalsIgnoreCase(CONTENT_TYPE) ? "" : value));
    return values.stream()
        .filter(value -> value.length() >= MIN_REDACTED_LENGTH)
        .sorted(Comparator.comparingInt(String::length).reversed())
        .toList();
  }

  // Error pages often repeat the request's path, and users without access to the target see them.
  private String redactSecrets(String text) {
    String redacted = text;
    for (String secret : secrets) {
      redacted = redacted.replace(secret, TargetUrl.MASK);
    }
    return redacted;
  }

  @Override
  public Body deliverJob(JobMetadata job, Body body, Attempt attempt)
      throws IOException, InterruptedException {
    return new HttpCall(url.origin(), createRequest(job, body), clock)
        .execute(timeout, attempt, this::redactSecrets);
  }

  @Override
  public void disconnect() {
    HttpCall.closeIdleConnections();
  }

  private HttpUriRequestBase createRequest(JobMetadata job, Body body) {
    var request =
        new HttpUriRequestBase(method, URI.create(url.origin().toURI() + url.pathAndQuery()));
    headers.forEach(request::setHeader);
    request.setHeader("Idempotency-Key", job.id().toString());
    job.headers().getTraceHeaders().forEach(request::setHeader);
    if (body.size() == 0) {
      return request;
    } else if (method.equals("GET")) {
      throw WaybillException.invalid("The job has a body, which the target's GET cannot carry");
    }
    String targetType = headers.get(CONTENT_TYPE);
    Body content = targetType == null ? body : ContentTypes.encodeText(body, targetType);
    request.setHeader(CONTENT_TYPE, targetType == null ? ContentTypes.of(body) : targetType);
    request.setEntity(new InputStreamEntity(content.open(), content.size(), null));
    return request;
  }
}
