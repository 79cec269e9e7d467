<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.veilcard</groupId>
    <artifactId>veilcard</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>veilcard-mechanisms</artifactId>
  <description>Selective-disclosure mechanisms on a host, behind one interface</description>

  <properties>
    <!-- Records with arrays describe what is serialised, and are never compared. -->
    <errorprone.module.flags>-Xep:ArrayRecordComponent:OFF</errorprone.module.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.veilcard</groupId>
      <artifactId>veilcard-credentials</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-cbor</artifactId>
    </dependency>
  </dependencies>
</project>
