package io.waybill.broker.queue;

import io.waybill.broker.hold.HoldStore;
import io.waybill.broker.hold.QueuedJob;
import io.waybill.broker.scheduler.BrowseCursor;
import java.util.NoSuchElementException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.utils.collections.LinkedListIterator;
import org.jspecify.annotations.Nullable;

/** Gives a JMS browser the jobs that are due. Artemis calls it on the queue's executor. */
final class JobBrowser implements LinkedListIterator<MessageReference> {
  private final JobQueue queue;
  private final ServerConsumer browser;
  private final BrowseCursor cursor = new BrowseCursor();
  private @Nullable MessageReference nextReference;

  // Artemis deletes a large body that has no reference and no usage. This usage lasts until the
  // browser has delivered the message, skipped it, or closed.
  private @Nullable Message retainedMessage;

  JobBrowser(JobQueue queue, ServerConsumer browser) {
    this.queue = queue;
    this.browser = browser;
  }

  @Override
  public boolean hasNext() {
    if (nextReference == null && !browser.isClosed()) {
      HoldStore store = queue.getController().getLoop().store;
      QueuedJob job = cursor.findNextJob(store);
      nextReference =
          job == null ? null : job.isInMemory() ? job.getReference() : readJob(store, job);
      retainMessage(nextReference == null ? null : nextReference.getMessage());
    }
    return nextReference != null;
  }

  private void retainMessage(@Nullable Message message) {
    if (message != null) {
      message.usageUp();
    }
    if (retainedMessage != null) {
      retainedMessage.usageDown();
    }
    retainedMessage = message;
  }

  private MessageReference readJob(HoldStore store, QueuedJob job) {
    Message message;
    try {
      message = queue.getController().getJournal().decodeMessage(store.readMessage(job));
    } catch (Exception e) {
      throw new IllegalStateException("Reading held job %s failed".formatted(job.id), e);
    }
    return MessageReference.Factory.createReference(message, queue);
  }

  @Override
  public MessageReference next() {
    MessageReference reference = hasNext() ? nextReference : null;
    if (reference == null) {
      throw new NoSuchElementException();
    }
    nextReference = null;
    return reference;
  }

  @Override
  public void repeat() {
    throw new UnsupportedOperationException();
  }

  @Override
  public MessageReference removeLastElement() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {
    retainMessage(null);
  }
}
