<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <!-- Never part of a JTA transaction: a job's outcome must not depend on the database. -->
  <persistence-unit name="waybill" transaction-type="RESOURCE_LOCAL">
    <non-jta-data-source>java:jboss/datasources/WaybillDS</non-jta-data-source>
    <shared-cache-mode>NONE</shared-cache-mode>
    <validation-mode>NONE</validation-mode>
    <properties>
      <property name="hibernate.physical_naming_strategy" value="org.hibernate.boot.model.naming.CamelCaseToUnderscoresNamingStrategy"/>
      <property name="jboss.as.jpa.classtransformer" value="false"/>
    </properties>
  </persistence-unit>
</persistence>
