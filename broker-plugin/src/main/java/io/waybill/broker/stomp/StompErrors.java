package io.waybill.broker.stomp;

import org.apache.activemq.artemis.core.protocol.stomp.Stomp;
import org.apache.activemq.artemis.core.protocol.stomp.StompConnection;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrame;

/** Builds ERROR frames that state their cause. */
public final class StompErrors {
  private StompErrors() {}

  /** Sending the frame does not close the connection. */
  public static StompFrame createFrame(StompConnection connection, String reason) {
    StompFrame error = connection.getFrameHandler().createStompFrame(Stomp.Responses.ERROR);
    error.addHeader(Stomp.Headers.Error.MESSAGE, reason);
    error.setBody(reason);
    error.setNeedsDisconnect(false);
    return error;
  }

  /** Closes the connection before any later frame of the client is processed. */
  public static void rejectFrame(StompConnection connection, StompFrame request, String reason) {
    StompFrame error = createFrame(connection, reason);
    String receiptId = request.getHeader(Stomp.Headers.RECEIPT_REQUESTED);
    if (receiptId != null) {
      error.addHeader(Stomp.Headers.Response.RECEIPT_ID, receiptId);
    }
    error.setNeedsDisconnect(true);
    connection.getManager().send(connection, error);
  }
}
