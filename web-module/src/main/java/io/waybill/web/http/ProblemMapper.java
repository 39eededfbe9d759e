package io.waybill.web.http;

import jakarta.ws.rs.NotAllowedException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;

/** Turns whatever a resource throws into a problem document. */
@Provider
public class ProblemMapper implements ExceptionMapper<Exception> {
  @Override
  public Response toResponse(Exception thrown) {
    Response.ResponseBuilder response = Problem.of(thrown).toResponseBuilder();
    if (thrown instanceof NotAllowedException notAllowed) {
      response.allow(notAllowed.getResponse().getAllowedMethods());
    }
    return response.build();
  }
}
