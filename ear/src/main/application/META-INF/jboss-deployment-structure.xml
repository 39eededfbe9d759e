<?xml version="1.0" encoding="UTF-8"?>
<jboss-deployment-structure xmlns="urn:jboss:deployment-structure:1.3">
  <deployment>
    <dependencies>
      <module name="io.waybill.wire" export="true"/>
      <module name="io.netty.netty-buffer" export="true"/>
      <module name="io.netty.netty-common" export="true"/>
      <module name="jdk.net" export="true"/>
      <module name="org.apache.activemq.artemis.client" export="true"/>
      <module name="org.apache.activemq.artemis.commons" export="true"/>
      <module name="org.eclipse.angus.mail" export="true"/>
      <module name="org.hibernate" export="true" services="export"/>
      <module name="org.jboss.as.server" export="true"/>
      <module name="org.jboss.msc" export="true"/>
      <module name="io.waybill.postgresql" export="true"/>
      <module name="org.jboss.jboss-transaction-spi" export="true"/>
      <module name="org.jboss.jts" export="true"/>
      <module name="org.jboss.xnio" export="true"/>
      <module name="org.wildfly.security.elytron" export="true"/>
    </dependencies>
  </deployment>
</jboss-deployment-structure>
