<?xml version="1.0" encoding="UTF-8"?>
<jboss-web>
  <security-domain>waybill</security-domain>
</jboss-web>
