package dev.countersign.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.countersign.drafting.WithBookshop;
import dev.countersign.model.Prompt;
import dev.countersign.model.Reply;
import dev.countersign.testing.ScriptedModel;
import io.smallrye.mutiny.Uni;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

@SuppressWarnings("UnnecessaryAssignment") // No container injects them here.
class EvalCommandTest extends WithBookshop {
  private static final String QUESTIONS =
      """
      {"id": "columns", "db": "bookshop", "question": "Q1", "sql": "SELECT title, price FROM books"}
      {"id": "order", "db": "bookshop", "question": "Q2", "sql": "SELECT title FROM books ORDER BY price"}

      {"id": "repair", "db": "bookshop", "question": "Q3", "sql": "SELECT COUNT(*) FROM sales"}
      {"id": "nonsense", "db": "bookshop", "question": "Q4", "sql": "SELECT 4"}
      {"id": "write", "db": "bookshop", "question": "Q5", "sql": "DELETE FROM books"}
      """;

  private final StringWriter printed = new StringWriter();
  private ScriptedModel model = ScriptedModel.answering(EvalCommandTest::reply);

  private static String reply(Prompt prompt) {
    String text = ScriptedModel.text(prompt);
    if (text.contains("Q3")) {
      return text.contains("failed")
          ? "SELECT COUNT(sale_id) FROM sales"
          : "SELECT COUNT(*) FROM nowhere";
    }
    return text.contains("Q1")
        ? "SELECT price, title FROM books ORDER BY 1 DESC"
        : text.contains("Q2") ? "SELECT title FROM books ORDER BY price DESC" : "Turtles.";
  }

  private int eval(String questions, String... options) throws IOException {
    printed.getBuffer().setLength(0);
    Path file = Files.writeString(folder.resolve("questions.jsonl"), questions);
    EvalCommand command = new EvalCommand();
    command.configuration =
        Commands.configuration(Map.of("data-dir", folder.toString(), "DRAFTING_CANDIDATES", "1"));
    command.settings = command.configuration::settings;
    command.configuredModel = () -> model;
    String[] arguments =
        Stream.concat(
                Stream.of(file.toString(), "--source", "sqlite:" + folder + "/{db}.db"),
                Arrays.stream(options))
            .toArray(String[]::new);
    return new CommandLine(command)
        .setOut(new PrintWriter(printed, true))
        .setErr(new PrintWriter(printed, true))
        .execute(arguments);
  }

  @Test
  void gradesByResultAndComparesWithAPlainPrompt() throws IOException {
    String plain = folder.resolve("plain.jsonl").toString();
    assertThat(eval(QUESTIONS, "--plain", "--out", plain)).isZero();
    assertThat(printed.toString())
        .contains("Execution accuracy     25.0% (4.6 to 69.9): 1 of 4", "1 skipped");

    assertThat(eval(QUESTIONS, "--against", plain, "--out", plain)).isEqualTo(2);
    assertThat(printed.toString()).contains("its own --out");

    assertThat(eval(QUESTIONS, "--against", plain, "--parallel", "2")).isZero();
    assertThat(printed.toString())
        .contains(
            "columns  correct",
            "order  wrong",
            "repair  correct",
            "nonsense  invalid",
            "write  skipped")
        .contains(
            "Execution accuracy     50.0% (15.0 to 85.0): 2 of 4",
            "Valid SQL              75.0%",
            "1.25 a question",
            "+25.0 points",
            "1 won and 0 lost of 4");
  }

  @Test
  void anOutageStopsTheRunWhichThenResumes() throws IOException {
    assertThat(eval(QUESTIONS, "--sample", "2")).isZero();
    model = ScriptedModel.failing("The model is down.");
    assertThat(eval(QUESTIONS)).isEqualTo(1);
    assertThat(printed.toString()).contains("The model is down.").doesNotContain("accuracy");
    Files.writeString(
        folder.resolve("eval/results.jsonl"), "\n{\"id\": \"cut sh", StandardOpenOption.APPEND);

    model = ScriptedModel.answering(EvalCommandTest::reply);
    assertThat(eval(QUESTIONS)).isZero();
    assertThat(printed.toString()).contains("2 of 4", "5/5").doesNotContain("1/5", "2/5");
  }

  @Test
  void otherSettingsAreGradedAfreshFromCachedReplies() throws IOException {
    eval(QUESTIONS);
    model = ScriptedModel.failing("No call was expected.");

    assertThat(eval(QUESTIONS, "--repairs", "0")).isZero();
    assertThat(printed.toString()).contains("1 of 4", "4 replies came from the cache");
  }

  @Test
  void aReplyThatWasCutOffIsInvalidAndIsCachedToo() throws IOException {
    model = new ScriptedModel(prompt -> Uni.createFrom().failure(Reply.cutOff()));
    eval(QUESTIONS);
    model = ScriptedModel.failing("No call was expected.");

    assertThat(eval(QUESTIONS, "--repairs", "0")).isZero();
    assertThat(printed.toString()).contains("columns  invalid", "4 replies came from the cache");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--plain", "--repairs=0"})
  void aFollowUpIsAskedAfterItsEarlierTurns(String option) throws IOException {
    model =
        ScriptedModel.answering(
            prompt ->
                ScriptedModel.text(prompt).matches("(?s).*Dear books.*price > 12.*How many.*")
                    ? "SELECT COUNT(title) FROM books WHERE price > 12"
                    : "SELECT -1");
    String questions =
        """
        {"id": "next", "db": "bookshop", "question": "How many?", "sql": "SELECT COUNT(*) FROM books WHERE price > 12", \
        "history": [{"question": "Dear books", "sql": "SELECT title FROM books WHERE price > 12"}]}
        {"id": "broken", "db": "bookshop", "question": "How many?", "sql": "SELECT 1", \
        "history": [{"question": "Dear maps", "sql": "SELECT title FROM maps"}]}
        """;

    assertThat(eval(questions, option)).isZero();
    assertThat(printed.toString()).contains("next  correct", "broken  skipped");
  }

  @Test
  void onlyWordsAreRightWhereTheDataCannotAnswer() throws IOException {
    model =
        ScriptedModel.answering(
            prompt ->
                ScriptedModel.text(prompt).contains("Q5")
                    ? "No query: there is no weather here."
                    : reply(prompt));
    String questions =
        """
        {"id": "declined", "db": "bookshop", "question": "Q5", "answerable": false}
        {"id": "guessed", "db": "bookshop", "question": "Q1", "answerable": false}
        {"id": "nonsense", "db": "bookshop", "question": "Q4", "answerable": false}
        {"id": "shy", "db": "bookshop", "question": "Q5", "sql": "SELECT 5"}
        {"id": "columns", "db": "bookshop", "question": "Q1", "sql": "SELECT title, price FROM books"}
        """;

    assertThat(eval(questions)).isZero();
    assertThat(printed.toString())
        .contains("declined  correct", "guessed  wrong", "nonsense  invalid", "shy  invalid")
        .containsPattern("Execution accuracy .*: 1 of 2")
        .containsPattern("Answerable declined .*: 1 of 2")
        .containsPattern("Unanswerable declined .*: 1 of 3");
  }

  @Test
  void badInputIsNamed() throws IOException {
    assertThat(eval("{\"question\": \"Q\"}")).isEqualTo(2);
    assertThat(printed.toString()).contains("line 1 has no \"sql\"");
    assertThat(eval("{\"question\": \"Q\", \"sql\": \"SELECT 1\", \"history\": [\"P\"]}"))
        .isEqualTo(2);
    assertThat(printed.toString()).contains("line 1: a turn of its history has no \"question\"");
    assertThat(eval("{\"question\": \"Q\", \"sql\": \"SELECT 1\", \"answerable\": false}"))
        .isEqualTo(2);
    assertThat(printed.toString()).contains("yet \"answerable\" is false");
    assertThat(eval(QUESTIONS, "--set", "drafting.candidate=3")).isEqualTo(2);
    assertThat(printed.toString()).contains("drafting.candidate is not a setting");
    assertThat(eval(QUESTIONS, "--set", "drafting.candidates=0")).isEqualTo(2);
    assertThat(printed.toString()).contains("from 1 to 16");
  }
}
