package io.waybill.bench.app;

import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Returns a failure's stack trace to the benchmark process, which prints it. */
@Provider
public class StackTraceExceptionMapper implements ExceptionMapper<Exception> {
  @Override
  public Response toResponse(Exception failure) {
    var trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return Response.serverError().type(MediaType.TEXT_PLAIN).entity(trace.toString()).build();
  }
}
