package io.waybill.worker;

import io.waybill.Action;
import io.waybill.Body;
import io.waybill.Queues;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.xml.bind.annotation.XmlRootElement;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** The only bean of its WAR. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class StandaloneWorker implements Worker {
  @XmlRootElement
  public static class Note {
    public String text = "";
  }

  @Inject Queues queues;

  @Action(name = "name", queue = "lone")
  public String getQueueName() {
    return queues.get("LONE").name();
  }

  @Action(name = "sign", queue = "lone")
  public Body signNote(Note note) {
    note.text += ", signed";
    return Body.xml(note);
  }
}
