package io.waybill.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.StringReader;
import java.net.http.HttpResponse;

/** A fully buffered HTTP response. */
public record RestResponse(HttpResponse<byte[]> response) {
  public int getStatus() {
    return response.statusCode();
  }

  /** The header's first value, or an empty string. */
  public String getHeader(String name) {
    return response.headers().firstValue(name).orElse("");
  }

  public byte[] getBytes() {
    return response.body();
  }

  public String getText() {
    return new String(getBytes(), UTF_8);
  }

  public JsonObject getJson() {
    try (var reader = Json.createReader(new StringReader(getText()))) {
      return reader.readObject();
    }
  }

  /** Fails, showing the body, unless the status is 2xx. */
  public RestResponse assertSuccess() {
    assertThat(getStatus()).as(this::getText).isBetween(200, 299);
    return this;
  }
}
