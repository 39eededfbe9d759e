package io.waybill.web.topic;

import io.waybill.QueueRecord;
import io.waybill.Queues;
import io.waybill.WaybillException;
import io.waybill.internal.text.Names;
import java.util.List;

/** A topic with its subscriptions. */
public record Topic(String name, List<QueueRecord> subscriptions) {
  /** All topics, by name. */
  public static List<Topic> listAll(Queues queues) {
    List<QueueRecord> allQueues = queues.list();
    return queues.topics().stream()
        .map(name ->
            new Topic(
                name,
                allQueues.stream().filter(queue -> name.equalsIgnoreCase(queue.topic())).toList()))
        .toList();
  }

  /** The topic of that name, in any letter case. */
  public static Topic getByName(String name, Queues queues) {
    return listAll(queues).stream()
        .filter(topic -> Names.toKey(topic.name).equals(Names.toKey(name)))
        .findAny()
        .orElseThrow(() -> WaybillException.notFound("There is no topic \"%s\"", name));
  }

  /** The unfinished jobs of all its subscriptions. */
  public long getLag() {
    return subscriptions.stream().mapToLong(QueueRecord::lag).sum();
  }
}
