<?xml version="1.0" encoding="UTF-8"?>
<datasources xmlns="http://www.jboss.org/ironjacamar/schema">
  <xa-datasource jndi-name="java:jboss/datasources/OfficeDS" pool-name="OfficeDS">
    <xa-datasource-property name="URL">jdbc:h2:mem:office;DB_CLOSE_DELAY=-1</xa-datasource-property>
    <driver>h2</driver>
    <security><user-name>office</user-name><password>office</password></security>
  </xa-datasource>
</datasources>
