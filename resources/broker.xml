<?xml version="1.0" encoding="UTF-8"?>
<!-- The broker that a cluster's nodes share. Artemis reads each ${NAME:DEFAULT} from the system
     properties or the environment. -->
<configuration xmlns="urn:activemq">
  <core xmlns="urn:activemq:core">
    <name>waybill</name>

    <broker-plugins>
      <broker-plugin class-name="io.waybill.broker.CapturePlugin"/>
    </broker-plugins>

    <!-- The nodes' login. The plugin trusts no other as a node, and authenticates external clients itself. -->
    <cluster-user>waybill.node</cluster-user>
    <cluster-password>${WAYBILL_NODE_PASSWORD:}</cluster-password>

    <acceptors>
      <!-- The time to live, one day, is for STOMP clients that send no heart-beats. -->
      <acceptor name="broker">tcp://${waybill.host:127.0.0.1}:${waybill.port:61616}?protocols=CORE,STOMP;connectionTtl=86400000</acceptor>
    </acceptors>

    <!-- Of the brokers on one store, the one that holds its file lock is active; the other is on standby. -->
    <ha-policy>
      <shared-store>
        <primary>
          <failover-on-shutdown>true</failover-on-shutdown>
        </primary>
      </shared-store>
    </ha-policy>

    <journal-directory>${WAYBILL_BROKER_STORE:data}/journal</journal-directory>
    <bindings-directory>${WAYBILL_BROKER_STORE:data}/bindings</bindings-directory>
    <paging-directory>${WAYBILL_BROKER_STORE:data}/paging</paging-directory>
    <large-messages-directory>${WAYBILL_BROKER_STORE:data}/large-messages</large-messages-directory>
    <journal-type>NIO</journal-type>
    <journal-pool-files>60</journal-pool-files>
    <journal-compact-min-files>60</journal-compact-min-files>
    <journal-buffer-timeout>${waybill.journal-buffer-nanos:60000}</journal-buffer-timeout>
    <page-sync-timeout>${waybill.journal-buffer-nanos:60000}</page-sync-timeout>
    <global-max-size>${waybill.broker-memory-bytes:536870912}</global-max-size>
    <!-- The plugin rejects sends before the disk is full; Artemis would block them without an error. -->
    <max-disk-usage>-1</max-disk-usage>
    <message-expiry-scan-period>500</message-expiry-scan-period>

    <address-settings>
      <!-- A client's reply queue is created on first use and deleted when unused. -->
      <address-setting match="#">
        <auto-create-queues>true</auto-create-queues>
        <auto-delete-queues>true</auto-delete-queues>
        <address-full-policy>PAGE</address-full-policy>
      </address-setting>
    </address-settings>

    <!-- Users may create reply queues with any name. The plugin authorizes access to Waybill's own addresses. -->
    <security-settings>
      <security-setting match="#">
        <permission type="send" roles="waybill"/>
        <permission type="consume" roles="waybill"/>
        <permission type="browse" roles="waybill"/>
        <permission type="createAddress" roles="waybill"/>
        <permission type="createDurableQueue" roles="waybill"/>
        <permission type="deleteDurableQueue" roles="waybill"/>
        <permission type="createNonDurableQueue" roles="waybill"/>
        <permission type="deleteNonDurableQueue" roles="waybill"/>
      </security-setting>
    </security-settings>
  </core>
</configuration>
