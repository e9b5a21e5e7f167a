<!-- What scripts/peers.py fetches. CoreNLP is under the GPL, and no part of it is in Limeric. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>limeric</groupId>
  <artifactId>corenlp</artifactId>
  <version>1</version>
  <properties>
    <corenlp>4.5.10</corenlp>
  </properties>
  <dependencies>
    <dependency>
      <groupId>edu.stanford.nlp</groupId>
      <artifactId>stanford-corenlp</artifactId>
      <version>${corenlp}</version>
    </dependency>
    <dependency>
      <groupId>edu.stanford.nlp</groupId>
      <artifactId>stanford-corenlp</artifactId>
      <version>${corenlp}</version>
      <classifier>models</classifier>
    </dependency>
    <!-- This one has the shift-reduce parser. -->
    <dependency>
      <groupId>edu.stanford.nlp</groupId>
      <artifactId>stanford-corenlp</artifactId>
      <version>${corenlp}</version>
      <classifier>models-english</classifier>
    </dependency>
  </dependencies>
</project>
