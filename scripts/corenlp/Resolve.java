import edu.stanford.nlp.coref.data.CorefChain;
import edu.stanford.nlp.ling.CoreLabel;
import edu.stanford.nlp.pipeline.CoreDocument;
import edu.stanford.nlp.pipeline.StanfordCoreNLP;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import javax.json.Json;
import javax.json.JsonArrayBuilder;
import javax.json.JsonObject;

/** Resolves JSON Lines with CoreNLP, and prints them as Limeric does. Usage: Resolve statistical|neural FILE */
public class Resolve {
  public static void main(String[] arguments) throws IOException {
    Properties settings = new Properties();
    String shipped = "/edu/stanford/nlp/coref/properties/" + arguments[0] + "-english.properties";
    settings.load(Resolve.class.getResourceAsStream(shipped));
    // Both of these make it faster.
    settings.setProperty("parse.model", "edu/stanford/nlp/models/srparser/englishSR.ser.gz");
    settings.setProperty("ner.applyFineGrained", "false");
    StanfordCoreNLP pipeline = new StanfordCoreNLP(settings);

    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    try (BufferedReader lines = Files.newBufferedReader(Path.of(arguments[1]))) {
      for (String line; (line = lines.readLine()) != null; ) {
        JsonObject input = Json.createReader(new StringReader(line)).readObject();
        CoreDocument document = pipeline.processToCoreDocument(input.getString("text"));
        out.println(Json.createObjectBuilder(input).add("entities", entities(document)).build());
      }
    }
  }

  static JsonArrayBuilder entities(CoreDocument document) {
    String text = document.text();
    JsonArrayBuilder entities = Json.createArrayBuilder();
    for (CorefChain chain : document.corefChains().values()) {
      JsonArrayBuilder mentions = Json.createArrayBuilder();
      for (CorefChain.CorefMention mention : chain.getMentionsInTextualOrder()) {
        // CoreNLP counts sentences and words from 1, and characters in UTF-16.
        List<CoreLabel> words = document.sentences().get(mention.sentNum - 1).tokens();
        int start = text.codePointCount(0, words.get(mention.startIndex - 1).beginPosition());
        int end = text.codePointCount(0, words.get(mention.endIndex - 2).endPosition());
        mentions.add(Json.createObjectBuilder().add("start", start).add("end", end));
      }
      entities.add(Json.createObjectBuilder().add("mentions", mentions));
    }
    return entities;
  }
}
