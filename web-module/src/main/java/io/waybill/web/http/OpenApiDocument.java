package io.waybill.web.http;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;

/** Serves the OpenAPI document, which the build generates from this module alone. */
@WebServlet("/openapi")
public class OpenApiDocument extends HttpServlet {
  private static final long serialVersionUID = 1L;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    // Once the stream has been requested, getParameter does not parse a form body into memory.
    var _ = request.getInputStream();
    String requestedFormat = request.getParameter("format");
    boolean isJson =
        requestedFormat == null
            ? String.valueOf(request.getHeader("Accept")).contains(MediaType.APPLICATION_JSON)
            : requestedFormat.strip().equalsIgnoreCase("json");
    String format = isJson ? "json" : "yaml";
    response.setContentType("application/" + format + ";charset=UTF-8");
    try (InputStream document = OpenApiDocument.class.getResourceAsStream("openapi." + format)) {
      document.transferTo(response.getOutputStream());
    }
  }
}
