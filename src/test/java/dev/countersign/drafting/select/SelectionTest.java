package dev.countersign.drafting.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.countersign.base.SettingException;
import dev.countersign.drafting.Bookshop;
import dev.countersign.drafting.Brief;
import dev.countersign.drafting.Drafted;
import dev.countersign.drafting.WithBookshop;
import dev.countersign.drafting.pipeline.Pipeline;
import dev.countersign.drafting.prompt.TokenCount;
import dev.countersign.source.Source;
import dev.countersign.testing.ScriptedModel;
import dev.countersign.thread.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest extends WithBookshop {
  private final ScriptedModel model = ScriptedModel.saying("SELECT 1");

  private Selection select(Brief brief, String... settings) {
    return Bookshop.await(shop.pipeline(model, brief.source(), settings).selectSchema(brief));
  }

  private void addUnrelatedTables() throws SQLException {
    shop.change(
        IntStream.range(0, 60)
            .mapToObj(
                i ->
                    "CREATE TABLE a_log_"
                        + i
                        + " (id INTEGER, name TEXT, level TEXT, message TEXT)")
            .collect(Collectors.joining(";", "BEGIN;", ";COMMIT")));
  }

  @Test
  void aSmallSchemaGoesWholeUnlessTheAskerNarrowsIt() {
    assertThat(select(Brief.of(shop.source(), "anything")).tables())
        .containsExactlyInAnyOrder("authors", "books", "sales");
    assertThat(
            select(new Brief(shop.source(), "anything", List.of("Books"), List.of(), List.of()))
                .tables())
        .containsExactly("books");
    assertThatThrownBy(
            () ->
                select(
                    new Brief(shop.source(), "anything", List.of("bokos"), List.of(), List.of())))
        .hasMessage("There is no table named bokos. Did you mean books?");
  }

  @Test
  void aLargeSchemaIsCutToTheBudgetAndKeepsTheTableThatJoinsTheOthers() throws SQLException {
    addUnrelatedTables();

    Drafted drafted =
        shop.draft(
            model,
            Brief.of(shop.source(), "Copies per city for those born after 1960"),
            "schema-tokens=200");

    assertThat(drafted.selection().tables())
        .contains("authors", "books", "sales")
        .hasSizeLessThan(12);
    assertThat(
            TokenCount.of(
                model
                    .lastPromptText()
                    .lines()
                    .filter(line -> line.startsWith("CREATE"))
                    .collect(Collectors.joining("\n"))))
        .isBetween(100, 200);
  }

  @Test
  void aFollowUpKeepsTheLastQuerysTables() throws SQLException {
    addUnrelatedTables();
    Brief.Turn before =
        new Brief.Turn("How many?", "SELECT 1", null, List.of("sales"), List.of(), null);

    assertThat(
            select(
                    new Brief(
                        shop.source(), "and by log level", List.of(), List.of(before), List.of()),
                    "schema-tokens=200")
                .tables())
        .contains("sales");
  }

  @Test
  void aWideTableKeepsItsKeyAndTheColumnsAskedAbout() throws SQLException {
    shop.change(
        IntStream.range(0, 400)
            .mapToObj(i -> "reading_" + i + " REAL")
            .collect(
                Collectors.joining(
                    ", ",
                    "CREATE TABLE probes (",
                    ", windSpeed REAL, serial INTEGER PRIMARY KEY)")));

    Selection selection =
        select(Brief.of(shop.source(), "the highest wind speeds"), "schema-tokens=400");

    assertThat(selection.columns().get("probes"))
        .contains("windSpeed", "serial")
        .hasSizeLessThan(60);
  }

  @ParameterizedTest
  @CsvSource({
    "authors in california, CA",
    "who is from new york?, NY",
    "any SCIENCE-FICTION?, Science Fiction",
    "count the mysteries, Mystery",
    "sold in sao paulo, São Paulo",
    "sold in Lisbn or Lisbom, Lisbon",
    "在杭州卖了多少, 杭州"
  })
  void wordsFindStoredValues(String question, String stored) {
    assertThat(select(Brief.of(shop.openSource(), question)).values())
        .extracting(Selection.StoredValue::value)
        .containsExactly(stored);
  }

  @ParameterizedTest
  @CsvSource({
    "Which notices are urgent?, F T",
    "How many notices are there?, ''",
    "The largest sale of each city, ''",
    "Notices whose kind is sale, sale"
  })
  void aFlagIsSpelledOutAndATablesNameIsNoValue(String question, String stored)
      throws SQLException {
    shop.change(
        "CREATE TABLE notices (kind TEXT, is_urgent TEXT); INSERT INTO notices VALUES ('sale', 'T'), ('loan', 'F')");

    assertThat(
            select(Brief.of(shop.openSource(), question)).values().stream()
                .map(Selection.StoredValue::value)
                .collect(Collectors.joining(" ")))
        .isEqualTo(stored);
  }

  @Test
  void ordinaryWordsFindNoneAndEachTableIsReadOnce() {
    Source source = shop.openSource();
    Pipeline pipeline = shop.pipeline(model, source);

    for (String question :
        List.of(
            "Count all categories and taxes",
            "How many books are there?",
            "With Copies above 5",
            "Which authors? Calculate it.",
            "Use authors to calculate it",
            "The CAGR of authors")) {
      assertThat(Bookshop.await(pipeline.selectSchema(Brief.of(source, question))).values())
          .isEmpty();
    }
    assertThat(shop.reads).hasSize(3).allMatch(sql -> sql.endsWith("LIMIT 20001"));
  }

  @Test
  void valuesReadAsOneIdentityAreNotShownToAnother() throws Exception {
    Source first = shop.openSource();
    Pipeline pipeline = shop.pipeline(model, first);
    try (Bookshop other = new Bookshop(Files.createDirectory(folder.resolve("other")))) {
      other.change("UPDATE sales SET city = 'Porto'");

      assertThat(Bookshop.await(pipeline.selectSchema(Brief.of(first, "in Lisbon"))).values())
          .hasSize(1);
      assertThat(
              Bookshop.await(pipeline.selectSchema(Brief.of(other.openSource(), "in Lisbon")))
                  .values())
          .isEmpty();
    }
  }

  @Test
  void notesSteerTheSelectionAndReachThePrompt() throws Exception {
    addUnrelatedTables();
    shop.change("CREATE TABLE zz (k INTEGER, amt REAL)");
    Path notes =
        Files.writeString(
            folder.resolve("notes.yaml"),
            """
        tables:
          zz: {description: royalty payments, columns: {AMT: in euros}}
        terms:
          veteran, old hand: born before 1960
          backlist: books older than a year
        metrics:
          earnings: SUM(zz.amt)
        joins: [zz.k = authors.author_id]
        rules: [Round to cents.]
        """);

    shop.draft(
        model,
        Brief.of(shop.source("notes=" + notes), "Royalties and earnings of old hands"),
        "schema-tokens=200");

    assertThat(model.lastPromptText())
        .contains(
            "k INTEGER REFERENCES authors(author_id)",
            "amt REAL /* in euros */",
            "royalty payments",
            "born before 1960",
            "SUM(zz.amt)",
            "Round to cents.")
        .doesNotContain("backlist");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "tabels: {}|\"tabels\"",
        "joins: [a = b]|must read like",
        "terms: [a]|name: value",
        "rules: a|must be a list",
        "terms: {a: [|not valid YAML"
      })
  void aBadNotesFileStopsTheStart(String yaml, String cause) throws IOException {
    Source source = shop.source("notes=" + Files.writeString(folder.resolve("notes.yaml"), yaml));

    assertThatThrownBy(() -> shop.pipeline(model, source))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aMissingNotesFileIsCalledThat() {
    assertThatThrownBy(() -> shop.pipeline(model, shop.source("notes=absent.yaml")))
        .hasMessageContaining("there is no file absent.yaml");
  }

  @Test
  void theCostAndUsageExampleDescribesSuchATable() throws SQLException {
    shop.change("CREATE TABLE cur (line_item_unblended_cost REAL, month TEXT)");

    shop.draft(
        model,
        Brief.of(
            shop.source("notes=examples/aws-cost-and-usage.notes.yaml"), "What did we spend?"));

    assertThat(model.lastPromptText())
        .contains("no leading zero", "SUM(line_item_unblended_cost)")
        .doesNotContain("amortized");
  }

  @Test
  void joinsAreReadFromNamesWhereNoKeyIsDeclared() throws SQLException {
    shop.change(
        "DROP TABLE sales; DROP TABLE books; CREATE TABLE prizes (AuthorId INTEGER, author_id INTEGER, jury_id INTEGER)");

    shop.draft(model, Brief.of(shop.source(), "Who won?"));

    assertThat(model.lastPromptText())
        .contains("author_id INTEGER REFERENCES authors(author_id), jury_id INTEGER)");
  }

  @Test
  void joinsAreReadFromNamesThatAreRunTogetherOrCutToAnInitial() throws SQLException {
    shop.change(
        """
        DROP TABLE sales; DROP TABLE books; CREATE TABLE juries (id INTEGER); CREATE TABLE venue (vid INTEGER);
        CREATE TABLE town (tid INTEGER); CREATE TABLE trophy (tid INTEGER);
        CREATE TABLE prizes (juryid INTEGER, vid INTEGER, tid INTEGER, paid INTEGER)""");

    shop.draft(model, Brief.of(shop.source(), "Who won?"));

    assertThat(model.lastPromptText())
        .contains(
            "prizes (juryid INTEGER REFERENCES juries(id), vid INTEGER REFERENCES venue(vid), tid INTEGER, paid INTEGER)");
  }

  @Test
  void valuesThatAnOutageHidAreFoundAfterIt() throws IOException {
    Source source = shop.openSource();
    Pipeline pipeline = shop.pipeline(ScriptedModel.hanging(), source);
    Brief brief = Brief.of(source, "How many sales in lisbon?");
    Bookshop.await(source.schema());

    Path away = Files.move(shop.database, shop.database.resolveSibling("away"));
    assertThat(Bookshop.await(pipeline.selectSchema(brief)).values()).isEmpty();
    Files.move(away, shop.database);
    assertThat(Bookshop.await(pipeline.selectSchema(brief)).values())
        .containsExactly(new Selection.StoredValue("sales", "city", "Lisbon"));
  }
}
