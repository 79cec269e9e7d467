<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>jcardsim</artifactId>
  <version>1</version>
  <description>
    Runs the applet on unmodified jCardSim. Run "mvn install -DskipTests" in a Veilcard checkout,
    then "mvn test" here. In the checkout, "make test-jcardsim" runs the conformance suite on this
    example's JcardsimTransport.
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
      <artifactId>veilcard-applet</artifactId>
      <version>${veilcard.version}</version>
    </dependency>
    <dependency>
      <groupId>com.klinec</groupId>
      <artifactId>jcardsim</artifactId>
      <version>3.0.6.0</version>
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
