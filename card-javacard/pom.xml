<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.veilcard</groupId>
    <artifactId>veilcard</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>veilcard-applet</artifactId>
  <description>The Java Card applet</description>

  <dependencies>
    <dependency>
      <groupId>com.klinec</groupId>
      <artifactId>jcardsim</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <properties>
    <!-- The converter reads class files of this release. -->
    <maven.compiler.release>8</maven.compiler.release>
    <maven.compiler.testRelease>17</maven.compiler.testRelease>
  </properties>

  <build>
    <!-- A CAP file holds one package, so the parts of the applet are source roots of one package. -->
    <sourceDirectory>src/main/core</sourceDirectory>
    <resources>
      <resource>
        <directory>.</directory>
        <targetPath>org/veilcard/applet</targetPath>
        <includes>
          <include>profiles.txt</include>
          <include>load-sizes.txt</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>src/main/arithmetic</source>
                <source>src/main/calibration</source>
                <source>src/main/products</source>
                <source>src/main/idemix</source>
                <source>src/main/compound</source>
                <source>src/main/tokens</source>
                <source>src/main/uprove</source>
                <source>src/main/subgroup</source>
                <source>src/main/extensions</source>
                <source>src/main/bbs</source>
                <source>src/main/p256</source>
                <source>src/main/sdjwt</source>
                <source>src/main/profiles</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
