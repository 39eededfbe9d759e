<?xml version="1.0" encoding="UTF-8"?>
<datasources xmlns="http://www.jboss.org/ironjacamar/schema">
  <xa-datasource jndi-name="java:jboss/datasources/WarehouseDS" pool-name="WarehouseDS">
    <xa-datasource-property name="URL">${warehouse.url}</xa-datasource-property>
    <driver>postgresql</driver>
    <security><user-name>warehouse</user-name><password>${warehouse.password}</password></security>
    <validation>
      <check-valid-connection-sql>select 1</check-valid-connection-sql>
      <validate-on-match>true</validate-on-match>
    </validation>
  </xa-datasource>
</datasources>
