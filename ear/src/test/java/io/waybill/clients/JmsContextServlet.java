package io.waybill.clients;

import jakarta.annotation.Resource;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.transaction.UserTransaction;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;

/** Runs a command on the server's default {@code JMSContext}; under /jta, in a transaction. */
@WebServlet({"/plain", "/jta"})
public class JmsContextServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;

  @Inject transient JMSContext context;
  @Resource transient UserTransaction transaction;

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    ClientCommand.Handler handler =
        request.getServletPath().equals("/jta")
            ? command -> executeInTransaction(command, response)
            : command -> command.executeOn(context);
    writeResponse(response, ClientCommand.executeLine(request.getReader().readLine(), handler));
  }

  private String executeInTransaction(ClientCommand command, HttpServletResponse response)
      throws Exception {
    transaction.begin();
    String body;
    try {
      body = command.executeOn(context);
    } catch (RuntimeException e) {
      transaction.rollback();
      throw e;
    }
    switch (command.name()) {
      case "receive-close" -> transaction.rollback();
      case "receive-hold" -> {
        writeResponse(response, "ok " + body);
        new CountDownLatch(1).await();
      }
      default -> transaction.commit();
    }
    return body;
  }

  private static void writeResponse(HttpServletResponse response, String text) throws IOException {
    try (var writer = response.getWriter()) {
      writer.print(text);
    }
  }
}
