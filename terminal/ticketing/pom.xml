<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.veilcard</groupId>
    <artifactId>veilcard</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>veilcard-ticketing</artifactId>
  <description>Gate, desk and back office</description>

  <dependencies>
    <dependency>
      <groupId>org.veilcard</groupId>
      <artifactId>veilcard-card</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.veilcard</groupId>
      <artifactId>veilcard-simulator</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
