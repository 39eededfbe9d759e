package io.waybill.bench.app;

import io.waybill.bench.load.Payloads;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.sql.SQLException;

/** A stock message-driven bean that inserts a row and keeps its job's history. */
@MessageDriven(
    activationConfig =
        @ActivationConfigProperty(
            propertyName = "destinationLookup",
            propertyValue = XaBaselineResource.QUEUE))
public class XaBaselineWorker implements MessageListener {
  @Inject private EffectTable effects;
  @Inject private XaSqlExecutor sql;

  @Override
  public void onMessage(Message message) {
    try {
      // An upsert, because the broker may commit the send before the database does.
      sql.execute(
          "insert into bench.history values (?, 'succeeded', '', now()) on conflict (id) do update set state = 'succeeded', changed_at = now()",
          message.getLongProperty("job"));
      effects.insertRow(Payloads.readText(message));
    } catch (JMSException | SQLException e) {
      throw new EJBException(e);
    }
  }
}
