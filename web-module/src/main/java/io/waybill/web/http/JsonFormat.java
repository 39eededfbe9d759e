package io.waybill.web.http;

import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import jakarta.json.bind.JsonbConfig;
import jakarta.ws.rs.ext.ContextResolver;
import jakarta.ws.rs.ext.Provider;

/** Serializes absent values as null, so that all responses of one type have the same fields. */
@Provider
public class JsonFormat implements ContextResolver<Jsonb> {
  private static final Jsonb JSON = JsonbBuilder.create(new JsonbConfig().withNullValues(true));

  /** Serializes {@code value} as single-line JSON. */
  public static String toJson(Object value) {
    return JSON.toJson(value);
  }

  @Override
  public Jsonb getContext(Class<?> type) {
    return JSON;
  }
}
