<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.veilcard</groupId>
    <artifactId>veilcard</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>veilcard-card</artifactId>
  <description>The terminal service: card commands, readers and timing</description>

  <dependencies>
    <dependency>
      <groupId>org.veilcard</groupId>
      <artifactId>veilcard-credentials</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
