package dev.countersign.drafting.prompt;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.countersign.base.ErrorType;
import dev.countersign.base.Failure;
import dev.countersign.base.Json;
import dev.countersign.model.Reply;
import dev.countersign.thread.Confidence;
import dev.countersign.thread.Usage;
import dev.countersign.words.Words;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a draft out of whatever a model wraps it in: JSON, fences, prose or a reasoning block. */
public final class ReplyReader {
  public static final Failure NONSENSE =
      Failure.of(ErrorType.MODEL, "The model's reply held neither SQL nor an answer.")
          .suggesting("Ask again in other words, or write the SQL yourself.");

  /** How a reply without JSON says that it is an answer in words. */
  static final String NO_QUERY = "No query:";

  private static final int MOST_JSON_STARTS = 50;
  private static final Pattern REASONING_END = Pattern.compile("(?i)</(think|thinking|reasoning)>");
  private static final Pattern REASONING_START =
      Pattern.compile("(?i)\\s*<(think|thinking|reasoning)>");
  private static final Pattern FENCE =
      Pattern.compile("(?s)```(?:([\\w-]*)[ \\t]*\\r?\\n|(?i:sql) )?(.*?)```");
  private static final Pattern JSON_DRAFT =
      Pattern.compile("(?<!')\\{\\s*[\"']?(sql|explanation)[\"']?\\s*:");

  /** Writes count as SQL too: it is for the guard to refuse them, and to say why. */
  private static final String STATEMENT =
      "\\(*\\s*SELECT\\s|WITH\\s+(RECURSIVE\\s+)?\\S+\\s*(\\([^)]*\\)\\s*)?AS\\b|INSERT\\s+INTO\\s|DELETE\\s+FROM\\s"
          + "|UPDATE\\s+\\S+\\s+SET\\s|(DROP|CREATE|ALTER|TRUNCATE)\\s+(TABLE|VIEW|INDEX|SCHEMA|DATABASE)\\s";

  private static final Pattern AT_LINE_START =
      Pattern.compile("(?im)^[ \\t]*(?=" + STATEMENT + ")");
  private static final Pattern AFTER_PROSE =
      Pattern.compile("(?<=[:`])[ \\t]*(?=" + STATEMENT + ")");
  private static final Pattern PROSE_AFTER =
      Pattern.compile(
          "(?:\\n\\s*\\n|(?<=;)\\s+)(?=(?!(?i:select|from|where|group|order|having|limit|union|join|left|inner|and|or|with|drop|delete|update|insert)\\b)[A-Z][a-z]+(:| [a-z]))");

  /** The form that LangChain's prompt taught many models, with a result that they make up. */
  private static final Pattern LABELLED =
      Pattern.compile(
          "(?ism)^\\W*SQL ?Query\\W?:[*\\s]*+(?!`)(.*?)(?=^\\W*(SQL ?Result|Answer)\\W?:|\\z)");

  private static final Pattern DECLINING =
      Pattern.compile("(?i)^no\\b|\\b(not|cannot|unable)\\b|n['’]t\\b|\\?$");

  private ReplyReader() {}

  /** SQL with what was said of it or, if there is no SQL, an answer in words. */
  public record Reading(
      @Nullable String sql, @Nullable String explanation, @Nullable Confidence confidence) {}

  /** Empty if the reply holds neither. */
  public static Optional<Reading> read(String reply) {
    String text = withoutReasoning(reply);
    Optional<JsonNode> json = object(text, "sql").or(() -> object(text, "explanation"));
    if (json.isPresent()) {
      return fromJson(json.get());
    }
    if (JSON_DRAFT.matcher(text).find()) {
      // Broken JSON was probably cut off, and cut SQL may still parse.
      return Optional.empty();
    }
    if (text.startsWith(NO_QUERY)) {
      return nonBlank(text.substring(NO_QUERY.length()))
          .map(words -> new Reading(null, words, null));
    }
    return (text.contains("```") ? fenced(text) : bare(unlabelled(text)))
        .flatMap(ReplyReader::tidy)
        .map(sql -> new Reading(sql, null, null))
        .or(() -> declined(text));
  }

  /**
   * Models often decline in their own words. Only the first sentence is kept, since the rest tends
   * to answer from memory.
   */
  private static Optional<Reading> declined(String text) {
    return nonBlank(Words.sentences(text).get(0))
        .filter(sentence -> !text.contains("```") && DECLINING.matcher(sentence).find())
        .map(sentence -> new Reading(null, sentence, null));
  }

  /** What the call cost. */
  public static Usage usage(Reply reply) {
    return new Usage(1, reply.promptTokens(), reply.completionTokens());
  }

  /** What follows a reasoning block; nothing if the block never ends. */
  public static String withoutReasoning(String reply) {
    int start = REASONING_END.matcher(reply).results().mapToInt(MatchResult::end).max().orElse(0);
    // In a reply that opens with the draft, such a tag can only be part of it.
    boolean opensWithDraft =
        reply.stripLeading().startsWith("{") || reply.stripLeading().startsWith("SELECT ");
    String rest = reply.substring(opensWithDraft ? 0 : start).strip();
    return REASONING_START.matcher(rest).lookingAt() ? "" : rest;
  }

  /** The first JSON object in the text that has this field. */
  public static Optional<JsonNode> object(String text, String field) {
    ObjectReader lenient =
        Json.mapper()
            .reader()
            .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .withFeatures(
                JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                JsonReadFeature.ALLOW_TRAILING_COMMA,
                JsonReadFeature.ALLOW_SINGLE_QUOTES,
                JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES);
    Pattern named = Pattern.compile("[\"']?" + field + "[\"']?\\s*:");
    int start = text.indexOf('{');
    for (int tries = 0; start >= 0 && tries < MOST_JSON_STARTS; tries++) {
      // An object inside an SQL string is data, not the reply.
      boolean quoted = start > 0 && text.charAt(start - 1) == '\'';
      if (!quoted && named.matcher(text).find(start)) {
        Optional<JsonNode> found =
            parse(lenient, text.substring(start)).filter(node -> node.has(field));
        if (found.isPresent()) {
          return found;
        }
      }
      start = text.indexOf('{', start + 1);
    }
    return Optional.empty();
  }

  private static Optional<JsonNode> parse(ObjectReader reader, String text) {
    try {
      return Optional.of(reader.readTree(text));
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  private static Optional<Reading> fromJson(JsonNode json) {
    Optional<String> explanation = nonBlank(json.path("explanation").asText(""));
    JsonNode field = json.path("sql");
    if (!field.isTextual() && !field.isNull() && !field.isMissingNode()) {
      return Optional.empty();
    }
    String given = field.asText("").strip();
    Optional<String> sql =
        (given.startsWith("```") ? fenced(given) : Optional.of(given))
            .flatMap(ReplyReader::tidy)
            .filter(text -> !text.equalsIgnoreCase("null"));
    return sql.isEmpty() && explanation.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Reading(
                sql.orElse(null), explanation.orElse(null), confidence(json.path("confidence"))));
  }

  private static @Nullable Confidence confidence(JsonNode claim) {
    if (claim.isNumber()) {
      double share = claim.asDouble() > 1 ? claim.asDouble() / 100 : claim.asDouble();
      return share >= 0.8 ? Confidence.HIGH : share >= 0.5 ? Confidence.MEDIUM : Confidence.LOW;
    }
    return Arrays.stream(Confidence.values())
        .filter(level -> level.name().equalsIgnoreCase(claim.asText().strip()))
        .findFirst()
        .orElse(null);
  }

  private static Optional<String> fenced(String text) {
    return FENCE
        .matcher(text)
        .results()
        .filter(
            fence ->
                "sql".equalsIgnoreCase(fence.group(1))
                    || AT_LINE_START.matcher(fence.group(2)).find())
        .map(fence -> fence.group(2))
        .findFirst();
  }

  private static String unlabelled(String text) {
    Matcher labelled = LABELLED.matcher(text);
    if (!labelled.find()) {
      return text;
    }
    String sql = labelled.group(1).strip();
    int end = sql.lastIndexOf('"');
    return sql.startsWith("\"") && end > 0 ? sql.substring(1, end).replace("\\\"", "\"") : sql;
  }

  private static Optional<String> bare(String text) {
    Matcher start = AT_LINE_START.matcher(text);
    if (!start.find()) {
      start = AFTER_PROSE.matcher(text);
      if (!start.find()) {
        return Optional.empty();
      }
    }
    String rest = text.substring(start.end());
    if (start.start() > 0 && text.charAt(start.start() - 1) == '`' && rest.contains("`")) {
      return Optional.of(rest.substring(0, rest.indexOf('`')));
    }
    Matcher prose = PROSE_AFTER.matcher(rest);
    while (prose.find()) {
      String sql = rest.substring(0, prose.start());
      if (sql.chars().filter(c -> c == '\'').count() % 2 == 0) {
        return Optional.of(sql);
      }
    }
    return Optional.of(rest);
  }

  private static Optional<String> tidy(String sql) {
    String text = sql.strip();
    return nonBlank(text.endsWith(";") ? text.substring(0, text.length() - 1) : text);
  }

  private static Optional<String> nonBlank(String text) {
    return Optional.of(text.strip()).filter(stripped -> !stripped.isEmpty());
  }
}
