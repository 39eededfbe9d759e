<?xml version="1.0" encoding="UTF-8"?>
<datasources xmlns="http://www.jboss.org/ironjacamar/schema">
  <xa-datasource jndi-name="java:jboss/datasources/EffectsDS" pool-name="EffectsDS">
    <xa-datasource-property name="URL">${effects.url}</xa-datasource-property>
    <driver>postgresql</driver>
    <security>
      <user-name>${effects.user}</user-name>
      <password>${effects.password}</password>
    </security>
    <validation>
      <valid-connection-checker class-name="org.jboss.jca.adapters.jdbc.extensions.novendor.JDBC4ValidConnectionChecker"/>
      <validate-on-match>true</validate-on-match>
    </validation>
  </xa-datasource>
</datasources>
