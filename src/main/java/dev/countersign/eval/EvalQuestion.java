package dev.countersign.eval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.countersign.base.Json;
import dev.countersign.base.Sha256;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One line of a question file.
 *
 * @param db fills {@code {db}} in the source's URL
 * @param sql a query that gives the right result, or null if the data cannot answer
 * @param history the turns that a follow-up comes after, oldest first
 */
public record EvalQuestion(
    String id, String db, String question, @Nullable String sql, List<Turn> history) {
  private static final Pattern TABLE = Pattern.compile("(?i)\\b(?:from|join)\\s+([\\w.]+)");

  /** An earlier question with its right SQL. */
  public record Turn(String question, String sql) {}

  /**
   * Reads JSON lines. A line with no id gets its number. One that has only wrong SQL so far is left
   * out.
   */
  public static List<EvalQuestion> read(Path file) throws IOException {
    Map<String, EvalQuestion> questions = new LinkedHashMap<>();
    List<String> lines;
    try {
      lines = Files.readAllLines(file);
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(file + " is not UTF-8 text. Save it as UTF-8.", e);
    }
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).replace("\uFEFF", "");
      if (!line.isBlank()) {
        String where = file + ", line " + (i + 1);
        JsonNode json = tree(line, where);
        if (json.has("wrong_sql") && !json.hasNonNull("sql")) {
          continue;
        }
        EvalQuestion question = parse(json, Integer.toString(i + 1), where);
        if (questions.put(question.id(), question) != null) {
          throw new IllegalArgumentException(
              where + ": the id " + question.id() + " is used twice.");
        }
      }
    }
    return List.copyOf(questions.values());
  }

  /** Shuffles by a hash of seed and id, so that a sample does not depend on the file's order. */
  public static List<EvalQuestion> sample(List<EvalQuestion> all, long seed, int skip, int size) {
    return all.stream()
        .sorted(Comparator.comparing(question -> Sha256.hex(seed + ":" + question.id())))
        .skip(skip)
        .limit(size)
        .toList();
  }

  /** Roughly, the tables that the question is about. */
  String topic() {
    return TABLE
        .matcher(sql == null ? "" : sql)
        .results()
        .map(table -> table.group(1).toLowerCase(Locale.ROOT))
        .sorted()
        .distinct()
        .collect(Collectors.joining(" "));
  }

  private static JsonNode tree(String line, String where) {
    try {
      return Json.tree(line);
    } catch (UncheckedIOException e) {
      throw new IllegalArgumentException(where + " is not JSON.", e);
    }
  }

  private static EvalQuestion parse(JsonNode json, String number, String where) {
    String question = text(json, "question", where) + "\n" + json.path("instructions").asText("");
    boolean answerable = json.path("answerable").asBoolean(true);
    if (!answerable && json.hasNonNull("sql")) {
      throw new IllegalArgumentException(where + " has \"sql\", yet \"answerable\" is false.");
    }
    if (json.hasNonNull("history") && !json.path("history").isArray()) {
      throw new IllegalArgumentException(where + ": \"history\" must be a list.");
    }
    String ofTurn = where + ": a turn of its history";
    return new EvalQuestion(
        json.path("id").asText(number),
        json.path("db").asText(""),
        question.strip(),
        answerable ? text(json, "sql", where) : null,
        json.path("history")
            .valueStream()
            .map(turn -> new Turn(text(turn, "question", ofTurn), text(turn, "sql", ofTurn)))
            .toList());
  }

  private static String text(JsonNode json, String field, String where) {
    if (!json.path(field).isTextual() || json.path(field).asText().isBlank()) {
      throw new IllegalArgumentException(where + " has no \"" + field + "\".");
    }
    return json.path(field).asText();
  }
}
