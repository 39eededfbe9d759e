<?xml version="1.0" encoding="UTF-8"?>
<datasources xmlns="http://www.jboss.org/ironjacamar/schema">
  <xa-datasource jndi-name="java:jboss/datasources/BenchXaDS" pool-name="BenchXaDS">
    <xa-datasource-property name="URL">${BENCH_DB_URL}</xa-datasource-property>
    <driver>postgresql</driver>
    <security>
      <user-name>${BENCH_DB_USER}</user-name>
      <password>${BENCH_DB_PASSWORD}</password>
    </security>
  </xa-datasource>
</datasources>
