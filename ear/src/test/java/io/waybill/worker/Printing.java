package io.waybill.worker;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.IOException;
import java.util.Locale;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** A user's worker on the group-commit path, with an action for each kind of parameter. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class Printing implements Worker {
  public record Order(String title, int copies) {}

  public record Receipt(String title, int pages, int attempt) {}

  @Action(name = "print-order", queue = "printing")
  public Receipt print(Order order, Attempt attempt) {
    return new Receipt(order.title(), order.copies() * 2, attempt.number());
  }

  @Action(name = "shout", queue = "printing")
  public String toUpperCase(String text) {
    return text.toUpperCase(Locale.ROOT);
  }

  @Action(name = "invert", queue = "printing")
  public byte[] invertBytes(byte[] bytes) {
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) ~bytes[i];
    }
    return bytes;
  }

  @Action(name = "inspect", queue = "printing")
  public String describeMessage(Message message) throws JMSException {
    return message.getBody(String.class) + " on tray " + message.getIntProperty("tray");
  }

  @Action(name = "jam", queue = "jamming*")
  public String failFirstAttempts(String times, Attempt attempt) throws IOException {
    if (attempt.number() <= Integer.parseInt(times)) {
      throw new IOException("paper jam " + attempt.number());
    }
    return "cleared";
  }
}
