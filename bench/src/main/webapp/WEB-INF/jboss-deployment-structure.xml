<?xml version="1.0" encoding="UTF-8"?>
<!-- For SyntheticHistoryResource alone, which writes to the ledger. -->
<jboss-deployment-structure xmlns="urn:jboss:deployment-structure:1.3">
  <deployment>
    <dependencies>
      <module name="io.waybill.wire"/>
      <module name="org.apache.activemq.artemis.client"/>
      <module name="org.apache.activemq.artemis.commons"/>
    </dependencies>
  </deployment>
</jboss-deployment-structure>
