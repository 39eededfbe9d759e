package io.waybill.demo;

import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import org.jspecify.annotations.Nullable;

/** A plain JMS consumer, with no dependency on Waybill. */
@ApplicationScoped
public class Warehouse {
  private static final int MESSAGES_PER_POLL = 3;

  @Resource(lookup = "java:/ConnectionFactory")
  ConnectionFactory factory;

  private @Nullable JMSContext context;
  private @Nullable JMSConsumer consumer;

  void receivePickLists() {
    if (context == null) {
      context = factory.createContext();
      context.setClientID("warehouse-scanner");
    }
    if (consumer == null) {
      consumer = context.createConsumer(context.createQueue("waybill.warehouse"));
    }
    for (int i = 0; i < MESSAGES_PER_POLL; i++) {
      consumer.receiveNoWait();
    }
  }

  @PreDestroy
  void close() {
    if (context != null) {
      context.close();
    }
  }
}
