<?xml version="1.0" encoding="UTF-8"?>
<datasources xmlns="http://www.jboss.org/ironjacamar/schema">
  <xa-datasource jndi-name="java:jboss/datasources/ShopDS" pool-name="ShopDS">
    <xa-datasource-property name="URL">jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=30000</xa-datasource-property>
    <driver>h2</driver>
    <security><user-name>shop</user-name><password>shop</password></security>
  </xa-datasource>
</datasources>
