<?xml version="1.0" encoding="UTF-8"?>
<module xmlns="urn:jboss:module:1.9" name="io.waybill.broker">
  <resources>
    <resource-root path="waybill-broker-plugin.jar"/>
  </resources>
  <dependencies>
    <module name="java.logging"/>
    <module name="java.transaction.xa"/>
    <module name="io.netty.netty-buffer"/>
    <module name="io.netty.netty-codec"/>
    <module name="io.netty.netty-codec-http"/>
    <module name="io.netty.netty-common"/>
    <module name="io.netty.netty-transport"/>
    <module name="io.waybill.api"/>
    <module name="io.waybill.h2"/>
    <module name="io.waybill.wire"/>
    <module name="org.apache.activemq.artemis"/>
    <module name="org.apache.activemq.artemis.client"/>
    <module name="org.apache.activemq.artemis.commons"/>
    <module name="org.apache.activemq.artemis.journal"/>
    <module name="org.apache.activemq.artemis.protocol.stomp"/>
    <module name="org.slf4j"/>
  </dependencies>
</module>
