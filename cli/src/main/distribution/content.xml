<component xmlns="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0">
  <fileSets>
    <fileSet>
      <directory>src/main/distribution/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <!-- The command runs this example once, to learn which classes its start-up archive should hold. -->
      <directory>../examples/orders</directory>
      <outputDirectory>example</outputDirectory>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>${project.build.directory}/${project.build.finalName}.jar</source>
      <outputDirectory>lib</outputDirectory>
      <destName>camel-transform-cli.jar</destName>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <!-- Inside camel-el-language already. -->
        <exclude>org.apache.tomcat:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</component>
