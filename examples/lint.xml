<?xml version="1.0" encoding="UTF-8"?>
<!-- Runs Waybill's linters on the examples' sources, so that their own POMs stay plain. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.waybill</groupId>
    <artifactId>waybill-parent</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>
  <artifactId>waybill-examples-lint</artifactId>

  <dependencies>
    <dependency>
      <groupId>io.waybill</groupId>
      <artifactId>waybill-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>jakarta.platform</groupId>
      <artifactId>jakarta.jakartaee-api</artifactId>
      <version>10.0.0</version>
    </dependency>
    <dependency>
      <groupId>org.apache.activemq</groupId>
      <artifactId>artemis-jakarta-client</artifactId>
      <version>${artemis.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.librepdf</groupId>
      <artifactId>openpdf</artifactId>
      <version>4.0.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compileSourceRoots>
            <root>${basedir}/order-entry/office/src/main/java</root>
            <root>${basedir}/order-entry/clerk/src/main/java</root>
            <root>${basedir}/pharmacy-claims/src/main/java</root>
            <root>${basedir}/erp-offload/src/main/java</root>
            <root>${basedir}/order-fulfilment/src/main/java</root>
          </compileSourceRoots>
          <skip>true</skip> <!-- Skips only the compilation of tests. -->
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>**/src/main/java/**/*.java</include>
            </includes>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
