package io.waybill.web.http;

import io.waybill.WaybillException;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.ext.Provider;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Rejects unknown query parameters, so that a typo such as {@code dealy=1h} does not run a job
 * immediately.
 */
@Provider
public class QueryParameterValidator implements DynamicFeature {
  @Override
  public void configure(ResourceInfo resource, FeatureContext context) {
    var types = new TreeMap<String, Class<?>>();
    for (Parameter parameter : resource.getResourceMethod().getParameters()) {
      collectParameters(parameter, parameter.getType(), types);
    }
    ContainerRequestFilter filter =
        request ->
            request
                .getUriInfo()
                .getQueryParameters()
                .forEach((name, values) -> checkParameter(name, values, types));
    context.register(filter, ContainerRequestFilter.class);
  }

  private static void collectParameters(
      AnnotatedElement element, Class<?> type, Map<String, Class<?>> types) {
    QueryParam parameter = element.getAnnotation(QueryParam.class);
    if (parameter != null) {
      types.put(parameter.value(), type);
    } else if (element.isAnnotationPresent(BeanParam.class)) {
      for (Field field : type.getDeclaredFields()) {
        collectParameters(field, field.getType(), types);
      }
    }
  }

  private static void checkParameter(
      String name, List<String> values, Map<String, Class<?>> types) {
    Class<?> type = types.get(name);
    if (type == null && !name.isEmpty()) {
      throw WaybillException.invalid(
          "\"%s\" is not a parameter of this call, which takes %s",
          name, types.isEmpty() ? "none" : types.keySet());
    }
    if (type != List.class && values.stream().distinct().count() > 1) {
      throw WaybillException.invalid("it is given more than once").inField(name);
    }
  }
}
