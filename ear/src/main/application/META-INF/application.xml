<?xml version="1.0" encoding="UTF-8"?>
<application xmlns="https://jakarta.ee/xml/ns/jakartaee" version="10">
  <application-name>waybill</application-name>
  <module>
    <connector>waybill-engine.rar</connector>
  </module>
  <module>
    <ejb>waybill-ejb.jar</ejb>
  </module>
  <module>
    <web>
      <web-uri>waybill-web.war</web-uri>
      <context-root>/waybill</context-root>
    </web>
  </module>
</application>
