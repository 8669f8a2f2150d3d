package queuescope;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.hadoop.util.StringUtils;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;

/** Answers each line of JSON on standard input with one line, from the {@link Task} that it names. */
public final class Main {
  static final ObjectMapper JSON = new ObjectMapper();

  public static void main(String[] arguments) throws Exception {
    PrintStream answers = System.out;
    System.setOut(System.err);
    org.apache.log4j.BasicConfigurator.configure();
    LogManager.getLoggerRepository().setThreshold(Level.toLevel(System.getenv("HADOOP_LOG"), Level.OFF));
    BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = questions.readLine()) != null; ) {
      answers.write(JSON.writeValueAsBytes(answer(JSON.readTree(line))));
      answers.println();
      answers.flush();
    }
    Runtime.getRuntime().halt(0);
  }

  private static Object answer(JsonNode line) {
    try {
      Class<?> task = Class.forName("queuescope." + line.get("task").asText());
      return Map.of("answer", ((Task) task.getDeclaredConstructor().newInstance()).answer(line.get("question")));
    } catch (Throwable error) {
      return Map.of("error", StringUtils.stringifyException(error));
    }
  }
}
