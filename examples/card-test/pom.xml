<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>card-test</artifactId>
  <version>1</version>
  <description>
    Tests a terminal against a simulated card. Run "mvn install -DskipTests" in a Veilcard checkout,
    then "mvn test" here.
  </description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <veilcard.version>0.1.0</veilcard.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.veilcard</groupId>
      <artifactId>veilcard-card</artifactId>
      <version>${veilcard.version}</version>
    </dependency>
    <dependency>
      <groupId>org.veilcard</groupId>
      <artifactId>veilcard-simulator</artifactId>
      <version>${veilcard.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
    </plugins>
  </build>
</project>
