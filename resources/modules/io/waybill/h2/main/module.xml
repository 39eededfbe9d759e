<?xml version="1.0" encoding="UTF-8"?>
<module xmlns="urn:jboss:module:1.9" name="io.waybill.h2">
  <resources>
    <resource-root path="h2.jar"/>
  </resources>
  <dependencies>
    <module name="java.logging"/>
    <module name="java.management"/>
    <module name="java.naming"/>
    <module name="java.sql"/>
    <module name="java.transaction.xa"/>
    <module name="java.xml"/>
  </dependencies>
</module>
