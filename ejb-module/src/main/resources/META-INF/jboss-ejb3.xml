<?xml version="1.0" encoding="UTF-8"?>
<jboss:ejb-jar xmlns:jboss="urn:jboss:jakartaee:1.0" xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:s="urn:security:2.0" version="4.0">
  <interceptors>
    <interceptor>
      <interceptor-class>io.waybill.server.security.account.AuthenticationInterceptor</interceptor-class>
    </interceptor>
  </interceptors>
  <assembly-descriptor>
    <interceptor-binding>
      <ejb-name>*</ejb-name>
      <interceptor-class>io.waybill.server.security.account.AuthenticationInterceptor</interceptor-class>
    </interceptor-binding>
    <s:security>
      <ejb-name>*</ejb-name>
      <s:security-domain>waybill</s:security-domain>
      <s:missing-method-permissions-deny-access>false</s:missing-method-permissions-deny-access>
    </s:security>
  </assembly-descriptor>
</jboss:ejb-jar>
