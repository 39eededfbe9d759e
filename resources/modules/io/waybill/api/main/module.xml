<?xml version="1.0" encoding="UTF-8"?>
<module xmlns="urn:jboss:module:1.9" name="io.waybill.api">
  <exports>
    <exclude path="waybill/shaded/**"/>
  </exports>
  <resources>
    <resource-root path="waybill-api.jar"/>
  </resources>
  <dependencies>
    <module name="java.logging"/>
    <module name="java.naming"/>
    <module name="java.sql"/>
    <module name="java.xml"/>
    <module name="jakarta.annotation.api"/>
    <module name="jakarta.ejb.api"/>
    <module name="jakarta.enterprise.api"/>
    <module name="jakarta.inject.api"/>
    <module name="jakarta.jms.api"/>
    <module name="jakarta.json.api"/>
    <module name="jakarta.json.bind.api"/>
    <module name="jakarta.transaction.api"/>
    <module name="jakarta.validation.api"/>
    <module name="jakarta.xml.bind.api"/>
    <module name="org.eclipse.yasson" services="import"/>
    <module name="org.glassfish.jaxb"/>
  </dependencies>
</module>
