package io.waybill.broker;

import io.waybill.broker.artemis.AddressConfigurer;
import io.waybill.broker.artemis.HookRunner;
import io.waybill.broker.artemis.LedgerAppender;
import io.waybill.broker.command.BrokerMetricsReporter;
import io.waybill.broker.command.CommandHandler;
import io.waybill.broker.command.InProcessBroker;
import io.waybill.broker.delivery.ConsumerSelectorValidator;
import io.waybill.broker.delivery.DirectDeliveryInterceptor;
import io.waybill.broker.delivery.ExternalConsumerTracker;
import io.waybill.broker.delivery.ReturnRouter;
import io.waybill.broker.delivery.StompSubscriptionTracker;
import io.waybill.broker.delivery.ZeroWindowInterceptor;
import io.waybill.broker.disk.DiskSpaceMonitor;
import io.waybill.broker.queue.ConsumerRegistrar;
import io.waybill.broker.queue.JobQueueFactory;
import io.waybill.broker.security.ConsumerAuthorizationMonitor;
import io.waybill.broker.send.ClientSendMonitor;
import io.waybill.broker.send.ClientSendThrottle;
import io.waybill.broker.send.HoldFilter;
import io.waybill.broker.send.IntakeOrder;
import io.waybill.broker.send.SendInterceptor;
import io.waybill.broker.stomp.StompErrorInterceptor;
import io.waybill.broker.stomp.StompNackInterceptor;
import io.waybill.broker.transport.StompFrameLimiter;
import io.waybill.wire.address.Addresses;
import io.waybill.wire.command.EmbeddedBroker;
import org.apache.activemq.artemis.core.server.ActiveMQServer;

/** The components to which {@link CapturePlugin} dispatches the broker's hooks. */
record PluginComponents(
    ActiveMQServer server,
    ClientSendThrottle sendThrottle,
    SendInterceptor sendInterceptor,
    CommandHandler commandHandler,
    ReturnRouter returnRouter,
    ExternalConsumerTracker consumerTracker,
    JobQueueFactory queueFactory,
    ConsumerRegistrar consumerRegistrar,
    IntakeOrder intakeOrder,
    StompSubscriptionTracker stompSubscriptions,
    ConsumerAuthorizationMonitor authorizationMonitor,
    StompErrorInterceptor stompErrorInterceptor,
    DirectDeliveryInterceptor directDeliveryInterceptor,
    ClientSendMonitor sendMonitor) {

  /** Creates the components, which start when {@code server} activates. */
  static PluginComponents install(ActiveMQServer server) {
    var addressConfigurer = new AddressConfigurer(server);
    var holdFilter = new HoldFilter();
    var diskMonitor = new DiskSpaceMonitor(server);
    var ledger = new LedgerAppender(server, addressConfigurer);
    var queueFactory =
        JobQueueFactory.install(server, ledger, addressConfigurer.getPagingThreshold());
    var intakeOrder = new IntakeOrder(server.getScheduledPool());
    var returnRouter = new ReturnRouter(server);
    var stompNackInterceptor = new StompNackInterceptor();
    var stompSubscriptions = new StompSubscriptionTracker(server);
    var authorizationMonitor = new ConsumerAuthorizationMonitor(server);
    var stompErrorInterceptor = new StompErrorInterceptor();
    var sendMonitor = new ClientSendMonitor(server);
    var directDeliveryInterceptor = new DirectDeliveryInterceptor();
    var components =
        new PluginComponents(
            server,
            new ClientSendThrottle(server),
            new SendInterceptor(
                server,
                addressConfigurer,
                ledger,
                returnRouter,
                holdFilter,
                intakeOrder,
                diskMonitor,
                sendMonitor),
            new CommandHandler(
                server,
                holdFilter,
                new BrokerMetricsReporter(server, addressConfigurer, diskMonitor, sendMonitor)),
            returnRouter,
            new ExternalConsumerTracker(server, ledger, returnRouter, stompNackInterceptor),
            queueFactory,
            new ConsumerRegistrar(server),
            intakeOrder,
            stompSubscriptions,
            authorizationMonitor,
            stompErrorInterceptor,
            directDeliveryInterceptor,
            sendMonitor);
    addressConfigurer.configure(() -> {
      intakeOrder.countStoredJobs(addressConfigurer.getOrCreateQueue(Addresses.INTAKE));
      components.commandHandler.onBrokerActivated();
      diskMonitor.start();
      sendMonitor.start();
      server.getRemotingService().addIncomingInterceptor(new StompFrameLimiter.FrameInterceptor());
      server.getRemotingService().addIncomingInterceptor(stompNackInterceptor);
      server.getRemotingService().addIncomingInterceptor(components.sendThrottle);
      server.getRemotingService().addIncomingInterceptor(stompSubscriptions);
      server.getRemotingService().addIncomingInterceptor(new ConsumerSelectorValidator());
      server.getRemotingService().addOutgoingInterceptor(stompSubscriptions.new ErrorInterceptor());
      server.getRemotingService().addOutgoingInterceptor(new ZeroWindowInterceptor());
      server.getRemotingService().addOutgoingInterceptor(stompErrorInterceptor);
      server.getRemotingService().addOutgoingInterceptor(directDeliveryInterceptor);
      authorizationMonitor.startMonitoring();
      HookRunner.runIsolated("activated", () -> returnRouter.sendStartNotice(addressConfigurer));
      queueFactory.startSchedulers();
      EmbeddedBroker.INSTANCE.set(new InProcessBroker(server, directDeliveryInterceptor));
    });
    return components;
  }
}
