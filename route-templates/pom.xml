<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.cameltransform</groupId>
    <artifactId>camel-transform-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>camel-transform-route-templates</artifactId>
  <description>Kamelets and route templates</description>

  <dependencies>
    <dependency>
      <groupId>io.github.cameltransform</groupId>
      <artifactId>camel-transform-component</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
