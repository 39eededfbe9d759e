<?xml version="1.0" encoding="UTF-8"?>
<!-- Builds the examples against this checkout's API, with nothing installed. It is not their parent. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>examples</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <modules>
    <module>../api</module>
    <module>order-entry</module>
    <module>pharmacy-claims</module>
    <module>erp-offload</module>
    <module>order-fulfilment</module>
  </modules>
</project>
