package dev.countersign.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.countersign.app.SourceTypes;
import dev.countersign.base.ErrorType;
import dev.countersign.base.Failure;
import dev.countersign.base.FailureException;
import dev.countersign.base.Json;
import dev.countersign.base.Settings;
import dev.countersign.report.parameter.AwkwardValues;
import dev.countersign.sql.Dialect;
import dev.countersign.sql.LiteralType;
import dev.countersign.testing.Await;
import io.smallrye.mutiny.subscription.Cancellable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What every source promises, whatever its engine. A subclass supplies a source over a table {@code
 * people(id, name)} that holds (1, 'Ada'), (2, '杭州🚀'), (3, NULL) and (4, '').
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class SourceContract {
  protected Source source;

  /** Called once. The source is closed after the last test. */
  protected abstract Source openSource() throws Exception;

  /** A query that runs for many minutes before it gives its first row. */
  protected abstract String slowQuery();

  /** Whether the engine is at work on {@link #slowQuery}. Empty if it cannot be asked. */
  protected Optional<Boolean> slowQueryIsRunning() throws Exception {
    return Optional.empty();
  }

  /** A query of no rows. An engine that lets no alias stand for two values repeats one. */
  protected String twoColumnsCalledX() {
    return "SELECT id AS x, name AS x FROM people WHERE id < 0";
  }

  /** An engine that keeps each result as a table renames the second. */
  protected String secondColumnCalledX() {
    return "x";
  }

  /** Statements that the engine's own fence must stop, with no guard in front. */
  protected List<String> writes() {
    return List.of(
        "INSERT INTO people VALUES (5, 'Eve')",
        "UPDATE people SET name = 'Eve'",
        "DELETE FROM people",
        "CREATE TABLE intruder AS SELECT * FROM people",
        "DROP TABLE people");
  }

  public static SourceSpec spec(String url, String... settings) {
    Map<String, String> given = new HashMap<>();
    for (int i = 0; i < settings.length; i += 2) {
      given.put(settings[i], settings[i + 1]);
    }
    Settings source = Settings.of(given);
    return SourceTypes.of(url)
        .map(type -> SourceSpec.read(type, "test", url, source))
        .orElseGet(() -> SourceSpec.read("test", url, source));
  }

  public static Query query(String sql) {
    return Query.once(sql, Duration.ofMinutes(1), 1_000_000);
  }

  public static List<List<Object>> rows(List<Output> outputs) {
    return outputs.stream()
        .filter(Output.Rows.class::isInstance)
        .flatMap(batch -> ((Output.Rows) batch).rows().stream())
        .map(Arrays::asList)
        .toList();
  }

  public static List<List<Object>> rows(Source source, String sql) {
    return rows(Await.all(source.execute(query(sql))));
  }

  public static Failure failure(Source source, String sql) {
    return Await.failure(source.execute(query(sql)).collect().asList());
  }

  public static Table table(Schema schema, String name) {
    return schema.tables().stream()
        .filter(table -> schema.nameOf(table).equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No table " + name));
  }

  /** The query's one row as JSON, which is how clients get it. */
  protected final String json(String sql) {
    List<List<Object>> rows = rows(source, sql);
    assertThat(rows).hasSize(1);
    return Json.write(rows.get(0));
  }

  @BeforeAll
  protected void openTheSource() throws Exception {
    source = openSource();
  }

  @AfterAll
  protected void closeTheSource() {
    if (source != null) {
      source.close();
    }
  }

  @Test
  protected void listsTablesAndKeepsTheInstanceWhileNothingChanges() {
    Schema schema = Await.get(source.currentSchema(List.of()));
    Table people = table(schema, "people");
    assertThat(people.columns()).extracting(Column::name).containsExactly("id", "name");
    assertThat(Await.get(source.schema())).isSameAs(schema);
    assertThat(table(Await.get(source.currentSchema(List.of(people))), "people")).isEqualTo(people);
  }

  @Test
  protected void keepsTextNullsAndEmptyStringsApart() {
    assertThat(Json.write(rows(source, "SELECT id, name FROM people ORDER BY id")))
        .isEqualTo(Json.write(Json.tree("[[1,\"Ada\"],[2,\"杭州🚀\"],[3,null],[4,\"\"]]")));
    assertThat(json("SELECT id FROM people WHERE name = '杭州🚀'")).isEqualTo("[2]");
  }

  @Test
  protected void runsTextAsTyped() {
    assertThat(rows(source, "SELECT '? {fn now()} :name $1 -- ;' AS a"))
        .containsExactly(List.of("? {fn now()} :name $1 -- ;"));
  }

  @Test
  protected void readsBackEachValueThatItsDialectWrites() {
    Dialect dialect = source.dialect();
    for (String text :
        List.of(
            "it's \"x\" `y` -- /* ; ? :a", "\\' OR 1 = 1 \\", "a\n\r\t杭州🚀", "\u0001'\u202E\\")) {
      String sql = "SELECT " + dialect.literal(LiteralType.TEXT, text) + " AS a";
      assertThat(rows(source, sql)).as(sql).containsExactly(List.of(text));
    }
    assertThat(
            json(
                "SELECT count(*) AS n FROM people WHERE id -%s = 9007199254740994 AND id < %s AND %s AND %s < %s AND %s < %s"
                    .formatted(
                        dialect.literal(LiteralType.INTEGER, "-9007199254740993"),
                        dialect.literal(LiteralType.DECIMAL, "1.50"),
                        dialect.literal(LiteralType.BOOLEAN, "true"),
                        dialect.literal(LiteralType.DATE, "2024-02-29"),
                        dialect.literal(LiteralType.DATE, "2024-03-01"),
                        dialect.literal(LiteralType.TIMESTAMP, "2024-03-01T09:30"),
                        dialect.literal(LiteralType.TIMESTAMP, "2024-03-01 09:30:00.5"))))
        .isEqualTo("[1]");
  }

  @Test
  protected void sendsIntegersPastTwoToThe53AsStrings() {
    assertThat(json("SELECT 9007199254740992 AS a, 9007199254740993 AS b"))
        .isEqualTo("[9007199254740992,\"9007199254740993\"]");
  }

  @Test
  protected void givesColumnsEvenWithNoRowsAndLetsTwoShareAName() {
    List<Output> outputs = run(query(twoColumnsCalledX()));
    assertThat(outputs).hasSize(2);
    assertThat(((Output.Columns) outputs.get(0)).columns())
        .extracting(ResultColumn::name)
        .containsExactly("x", secondColumnCalledX());
    assertThat(((Output.End) outputs.get(1)).truncated()).isFalse();
  }

  @Test
  protected void streamsALongResultInOrderAndInBatches() {
    List<Output> outputs = run(query(counting(6) + " ORDER BY 1"));
    assertThat(rows(outputs).stream().map(row -> ((Number) row.get(0)).intValue()).toList())
        .isEqualTo(IntStream.range(0, 4096).boxed().toList());
    assertThat(outputs)
        .filteredOn(Output.Rows.class::isInstance)
        .allSatisfy(batch -> assertThat(((Output.Rows) batch).rows()).hasSizeBetween(1, 2048));
  }

  @ParameterizedTest
  @CsvSource({"3, 3, true", "4, 4, false", "5, 4, false"})
  protected void saysTruncatedOnlyIfRowsWereLeft(int limit, int expected, boolean truncated) {
    List<Output> outputs = run(Query.once("SELECT id FROM people", Duration.ofMinutes(1), limit));
    assertThat(rows(outputs)).hasSize(expected);
    assertThat(((Output.End) outputs.get(outputs.size() - 1)).truncated()).isEqualTo(truncated);
  }

  @Test
  protected void namesTheKindOfMistakeInADryRunAndInARun() {
    Map.of(
            "SELECT id FROM people WHERE", ErrorType.SYNTAX,
            "SELECT id FROM nobody", ErrorType.SCHEMA,
            "SELECT nothing_here FROM people", ErrorType.SCHEMA)
        .forEach(
            (sql, type) -> {
              Failure dry = Await.failure(source.dryRun(sql, List.of()));
              assertThat(dry.errorType()).as(dry.message()).isEqualTo(type);
              assertThat(failure(source, sql).errorType()).as(sql).isEqualTo(type);
            });
  }

  @Test
  protected void doesNotRunWhatItDryRuns() {
    assertThat(Await.get(source.dryRun(slowQuery(), List.of()))).isNotNull();
  }

  @Test
  protected void acceptsCommentsAroundAQuery() {
    String sql = "-- first\n/* second */ SELECT count(*) FROM people -- last";
    Await.get(source.dryRun(sql, List.of()));
    assertThat(json(sql)).isEqualTo("[4]");
  }

  @Test
  protected void acceptsAClosingSemicolon() {
    String sql = "SELECT ';' AS a /* ; */ ; -- done;\n/* really */";
    Await.get(source.dryRun(sql, List.of()));
    assertThat(rows(source, sql)).containsExactly(List.of(";"));
  }

  @Test
  protected void stopsAQueryAtItsDeadline() {
    Query slow = Query.once(slowQuery(), Duration.ofMillis(500), 10);
    assertThat(Await.failure(source.execute(slow).collect().asList()).errorType())
        .isEqualTo(ErrorType.TIMEOUT);
    awaitSlowQuery(false);
    assertThat(json("SELECT count(*) FROM people")).isEqualTo("[4]");
  }

  @Test
  protected void stopsACancelledQueryAtTheEngine() {
    assertCancellingStopsTheEngine(source);
    assertThat(json("SELECT count(*) FROM people")).isEqualTo("[4]");
  }

  protected final void assertCancellingStopsTheEngine(Source on) {
    Query slow = Query.once(slowQuery(), Duration.ofHours(1), 10);
    Cancellable running = on.execute(slow).subscribe().with(output -> {}, failure -> {});
    awaitSlowQuery(true);
    running.cancel();
    Await.get(on.stop(slow));
    awaitSlowQuery(false);
  }

  @Test
  protected void changesNothingEvenWithoutTheGuard() {
    List<List<Object>> before = rows(source, "SELECT * FROM people ORDER BY id");
    List<String> tables = tableNames();
    for (String write : writes()) {
      assertThatThrownBy(() -> run(query(write)), "%s", write).isInstanceOf(FailureException.class);
    }
    assertThat(rows(source, "SELECT * FROM people ORDER BY id")).isEqualTo(before);
    assertThat(tableNames()).isEqualTo(tables);
  }

  /** A query that gives each number below four to the given power, in no order. */
  protected static String counting(int power) {
    List<String> digits = new ArrayList<>();
    List<String> tables = new ArrayList<>();
    for (int place = 0; place < power; place++) {
      digits.add("(p%d.id - 1) * %d".formatted(place, 1L << (2 * place)));
      tables.add("people p" + place);
    }
    return "SELECT " + String.join(" + ", digits) + " AS n FROM " + String.join(", ", tables);
  }

  private List<String> tableNames() {
    Schema schema = Await.get(source.currentSchema(List.of()));
    return schema.tables().stream().map(schema::nameOf).toList();
  }

  private List<Output> run(Query query) {
    return Await.all(source.execute(query)).stream()
        .filter(output -> !(output instanceof Output.Status))
        .toList();
  }

  private void awaitSlowQuery(boolean running) {
    Awaitility.await()
        .atMost(Await.PATIENCE)
        .pollInterval(Duration.ofMillis(25))
        .until(() -> slowQueryIsRunning().orElse(running) == running);
  }

  @Test
  protected void aReportsValuesStayValues() {
    AwkwardValues.check(source, 6);
  }
}
