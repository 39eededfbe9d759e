<?xml version="1.0" encoding="UTF-8"?>
<!-- WildFly reads this before it loads any class. Where waybill.prepared is not set, it stops the
     deployment and quotes the expression, which is the only way for an EAR to set the error text.
     Elsewhere the value is "anonymous", as it would be anyway. -->
<jboss-app xmlns="urn:jboss:jakartaee:1.0" version="9.0">
  <unauthenticated-principal>${waybill.prepared, This server is not prepared for Waybill. Stop it and run 'prepare-wildfly WILDFLY_HOME' from the release archive}</unauthenticated-principal>
</jboss-app>
