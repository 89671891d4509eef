<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mtt</groupId>
    <artifactId>mtt-benchmarks</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mtt-benchmarks-io</artifactId>
  <description>File throughput beside FastCSV alone.</description>

  <properties>
    <module.name>dev.mtt.benchmarks.io</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.mtt</groupId>
      <artifactId>mtt-io</artifactId>
    </dependency>
  </dependencies>
</project>
