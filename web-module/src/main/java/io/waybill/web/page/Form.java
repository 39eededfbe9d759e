package io.waybill.web.page;

import io.waybill.web.http.Problem;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A form's field values, and the validation error to show with them. */
public record Form(Map<String, String> values, @Nullable Problem problem) {
  /** Creates a form with initial values and no error. */
  public static Form of(Map<String, String> values) {
    return new Form(values, null);
  }

  /** Creates a form with the submitted values and the error that rejected them. */
  public static Form fromError(PageContext pageContext, RuntimeException cause) {
    var submittedValues = new TreeMap<String, String>();
    pageContext
        .request()
        .getParameterMap()
        .keySet()
        .forEach(name -> submittedValues.put(name, pageContext.getParameter(name)));
    Problem problem = Problem.of(cause);
    if (problem.status() == HttpServletResponse.SC_FORBIDDEN) {
      // An authorization failure cannot be fixed by editing the form.
      throw cause;
    }
    return new Form(submittedValues, problem);
  }

  /** A field's text. */
  public String getValue(String field) {
    return values.getOrDefault(field, "");
  }

  /** Returns the error message if it refers to {@code field}, otherwise null. */
  public @Nullable String getFieldError(String field) {
    if (problem == null || !field.equals(getErrorField(problem))) {
      return null;
    }
    String prefix = field + ": ";
    return problem.detail().startsWith(prefix)
        ? problem.detail().substring(prefix.length())
        : problem.detail();
  }

  /** Returns the error message if it refers to no field of the form, otherwise null. */
  public @Nullable String getGeneralError() {
    return problem == null || values.containsKey(getErrorField(problem)) ? null : problem.detail();
  }

  /** A setting such as {@code property.region} is entered in the field {@code property}. */
  private static String getErrorField(Problem problem) {
    return Objects.requireNonNullElse(problem.field(), "").split("\\.", 2)[0];
  }
}
