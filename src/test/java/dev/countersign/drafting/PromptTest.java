package dev.countersign.drafting;

import static dev.countersign.testing.ScriptedModel.draft;
import static org.assertj.core.api.Assertions.assertThat;

import dev.countersign.base.ErrorType;
import dev.countersign.base.Failure;
import dev.countersign.base.Json;
import dev.countersign.drafting.pipeline.Pipeline;
import dev.countersign.drafting.prompt.TokenCount;
import dev.countersign.source.ResultColumn;
import dev.countersign.source.Source;
import dev.countersign.sql.Dialect;
import dev.countersign.testing.ScriptedModel;
import dev.countersign.thread.Draft;
import dev.countersign.thread.Fault;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class PromptTest extends WithBookshop {
  private final ScriptedModel model = ScriptedModel.saying(draft("SELECT COUNT(*) FROM books"));

  private String promptFor(Brief brief, String... settings) {
    shop.draft(model, brief, settings);
    return model.lastPromptText();
  }

  private static Brief.Turn turn(String question, String sql) {
    Sample rows =
        new Sample(
            List.of(new ResultColumn("title", "TEXT")),
            List.of(List.of(Json.tree("\"Secret title\""))),
            40,
            false);
    return new Brief.Turn(
        question, sql, "The best is Secret title.", List.of("books"), List.of("books.title"), rows);
  }

  private static Brief followUp(Source source, List<Brief.Turn> history) {
    return new Brief(source, "only poetry", List.of(), history, List.of());
  }

  @ParameterizedTest
  @ValueSource(strings = {"style=full", "style=small"})
  void itHasTheDialectTheLocalDateAndTheKeysBeforeTheQuestion(String style) {
    assertThat(
            promptFor(
                Brief.of(shop.source(), "How many {{tables}} cost $1 \\?"),
                style,
                "time-zone=Asia/Tokyo"))
        .containsSubsequence(
            "SQLite",
            "Thursday, 2025-12-25",
            "Asia/Tokyo",
            "author_id INTEGER REFERENCES authors(author_id)")
        .endsWith("How many {{tables}} cost $1 \\?");
  }

  @ParameterizedTest
  @FieldSource("dev.countersign.testing.Dialects#ALL")
  void eachDialectHasItsOwn(Dialect dialect) {
    assertThat(promptFor(Brief.of(shop.speaking(dialect), "How many?")))
        .contains("read-only " + dialect.title() + " query");
  }

  @Test
  void whatTheRulesHideIsNeitherShownNorRead() {
    Source source =
        shop.source(
            "probe=true", "share-rows=true", "deny-tables=sales", "deny-columns=authors.state");

    assertThat(promptFor(Brief.of(source, "Who is from Lisbon or from Texas?")))
        .contains("authors")
        .doesNotContain("sales", "state TEXT", "'TX'", "'Lisbon'");
    assertThat(shop.reads)
        .isNotEmpty()
        .noneMatch(sql -> sql.contains("sales") || sql.contains("state"));
  }

  @ParameterizedTest
  @CsvSource({"true,true,true", "true,false,false", "false,true,false", "false,false,false"})
  void storedValuesNeedBothProbeAndShareRows(boolean probe, boolean share, boolean shown) {
    String prompt =
        promptFor(
            Brief.of(shop.source("probe=" + probe, "share-rows=" + share), "any science fiction?"));

    assertThat(prompt.contains("books.genre = 'Science Fiction'")).isEqualTo(shown);
    assertThat(prompt.contains("Mystery")).isEqualTo(shown);
    assertThat(shop.reads.isEmpty()).isEqualTo(!shown);
  }

  @Test
  void aSmallModelIsRemindedOfColumnsOnlyWhereThereIsNoQueryToChange() {
    String reminder = "Tables: books(";
    assertThat(promptFor(Brief.of(shop.source(), "Which books are there?"), "style=small"))
        .contains(reminder);
    Brief.Turn earlier = turn("Which books are there?", "SELECT title FROM books");
    assertThat(promptFor(followUp(shop.source(), List.of(earlier)), "style=small"))
        .doesNotContain(reminder);
  }

  @Test
  void aFollowUpSeesEarlierTurnsAndSeesRowsOnlyWhereTheyAreShared() {
    List<Brief.Turn> history =
        List.of(
            new Brief.Turn("Best?", null, "By price or by sales?", List.of(), List.of(), null),
            turn("By price", "SELECT title FROM books"));

    assertThat(promptFor(followUp(shop.source("share-rows=true"), history)))
        .containsSubsequence(
            "Best?",
            "By price or by sales?",
            "By price",
            "SELECT title FROM books",
            "books.title",
            "Secret title",
            "1 of 40 rows",
            "only poetry");
    assertThat(promptFor(followUp(shop.source(), history)))
        .contains("SELECT title FROM books")
        .doesNotContain("Secret title");
  }

  @Test
  void aLongConversationKeepsItsLatestTurnsWithinTheBudget() {
    List<Brief.Turn> history =
        IntStream.range(0, 200)
            .mapToObj(i -> turn("turn number " + i + "?", "SELECT " + i + " FROM books"))
            .toList();
    int alone = TokenCount.of(promptFor(followUp(shop.source(), List.of())));

    String prompt = promptFor(followUp(shop.source(), history), "history-tokens=300");

    assertThat(prompt)
        .contains("turn number 199?", "turn number 195?")
        .doesNotContain("turn number 150?");
    assertThat(TokenCount.of(prompt) - alone).isLessThanOrEqualTo(300);
  }

  @Test
  void feedbackFollowsTheSqlThatItIsAbout() {
    List<Brief.Feedback> feedback =
        List.of(
            new Brief.Feedback("SELECT 1", "use books"),
            new Brief.Feedback("SELECT 2", "count them"));

    assertThat(promptFor(new Brief(shop.source(), "How many?", List.of(), List.of(), feedback)))
        .containsSubsequence("How many?", "SELECT 1", "use books", "SELECT 2", "count them");
  }

  @Test
  void aValueQuotedInAnEnginesErrorStaysWithTheRows() {
    Source source = shop.source();
    Brief brief = Brief.of(source, "Total?");
    Pipeline pipeline = shop.pipeline(model, source);
    Fault fault =
        new Fault(
            new Draft("SELECT 1", null, null, Draft.Origin.MODEL, 1, 0),
            Failure.of(ErrorType.DATA, "Cannot cast 'Secret title'"));

    Bookshop.await(
        pipeline
            .selectSchema(brief)
            .chain(selection -> pipeline.repair(brief, selection, List.of(fault))));

    assertThat(model.lastPromptText())
        .contains("could not be converted")
        .doesNotContain("Secret title");
  }
}
