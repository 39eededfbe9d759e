package io.waybill.admin;

import io.waybill.Action;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.NoSuchFileException;
import java.text.ParseException;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Fails in three ways, of which one can be fixed. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class FailingMailWorker implements Worker {
  private static volatile boolean relayIsUp;

  @Action(name = "mail", queue = "night")
  public void sendMail(String failureKind) throws IOException, ParseException {
    if (failureKind.equals("address")) {
      throw new ParseException("The address has no domain", 0);
    } else if (failureKind.equals("attachment")) {
      throw new NoSuchFileException("invoice.pdf");
    } else if (!relayIsUp) {
      throw new ConnectException("The relay refused the connection");
    }
  }

  @Action(name = "repair", queue = "night")
  public void fixRelay() {
    relayIsUp = true;
  }
}
