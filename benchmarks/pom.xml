<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mtt</groupId>
    <artifactId>mtt-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mtt-benchmarks</artifactId>
  <packaging>pom</packaging>
  <description>Benchmarks and differential tests, in one module for each peer, since their class paths clash.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <profiles>
    <profile>
      <id>everything</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <modules>
        <module>core</module>
        <module>io</module>
        <module>connect</module>
        <module>flink</module>
      </modules>
    </profile>
    <!-- Choosing this turns the profile above off, so that the demo downloads no engine. -->
    <profile>
      <id>demo</id>
    </profile>
  </profiles>
</project>
