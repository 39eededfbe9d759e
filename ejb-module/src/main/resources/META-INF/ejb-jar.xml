<?xml version="1.0" encoding="UTF-8"?>
<ejb-jar xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0">
  <assembly-descriptor>
    <!-- Declared here alone: one that escapes a user's own bean must roll its transaction back. -->
    <application-exception>
      <exception-class>io.waybill.WaybillException</exception-class>
    </application-exception>
  </assembly-descriptor>
</ejb-jar>
