<?xml version="1.0" encoding="UTF-8"?>
<module xmlns="urn:jboss:module:1.9" name="io.waybill.wire">
  <resources>
    <resource-root path="waybill-wire.jar"/>
    <resource-root path="bcrypt.jar"/>
    <resource-root path="bytes.jar"/>
  </resources>
  <dependencies>
    <module name="java.logging"/>
    <module name="java.naming"/>
    <module name="java.transaction.xa"/>
    <module name="jakarta.jms.api"/>
    <module name="jakarta.json.api"/>
    <module name="jakarta.json.bind.api"/>
    <module name="io.netty.netty-buffer"/>
    <module name="io.netty.netty-common"/>
    <module name="io.waybill.api"/>
    <module name="org.apache.activemq.artemis.client"/>
    <module name="org.apache.activemq.artemis.commons"/>
    <module name="org.wildfly.security.elytron"/>
  </dependencies>
</module>
