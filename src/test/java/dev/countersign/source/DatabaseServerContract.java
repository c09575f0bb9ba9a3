package dev.countersign.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.countersign.base.ErrorType;
import dev.countersign.base.Failure;
import dev.countersign.base.FailureException;
import dev.countersign.source.mysql.MySqlDialect;
import dev.countersign.source.runner.QueryText;
import dev.countersign.source.runner.Timeouts;
import dev.countersign.testing.Await;
import dev.countersign.testing.DatabaseServer;
import dev.countersign.testing.LoopbackCertificate;
import dev.countersign.testing.Programs;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.helpers.test.AssertSubscriber;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a source on a database server promises beyond {@link SourceContract}. */
public abstract class DatabaseServerContract extends SourceContract {
  protected static final String DATABASE = "contract";
  protected static final String PEOPLE =
      """
      CREATE TABLE people (id int PRIMARY KEY, name text);
      INSERT INTO people VALUES (1, 'Ada'), (2, '杭州🚀'), (3, NULL), (4, '');
      """;

  protected abstract DatabaseServer server();

  protected abstract Source open(SourceSpec spec);

  /** A query that gives a thousand rows of 300,000 characters each. */
  protected abstract String wideQuery();

  /** A query that gives the name of its connection's cipher, or an empty text. */
  protected abstract String cipherQuery();

  @Test
  protected void givesThePlannersEstimate() {
    try (Source probing = open(spec(server().url(DATABASE), "probe", "true"))) {
      Estimate estimate = Await.get(probing.dryRun("SELECT * FROM people", List.of())).estimate();
      assertThat(estimate.rows()).isPositive();
      assertThat(estimate.basis()).contains("planner");
    }
  }

  /** Locks a table against readers, for as long as the connection is open. */
  protected abstract String lock(String table);

  @Test
  protected void aLockedTableHoldsUpNothingButItsOwnChecks() throws SQLException {
    server().execute(DATABASE, "CREATE TABLE locked (a int)");
    Schema schema = Await.get(source.currentSchema(List.of()));
    List<Table> people = List.of(table(schema, "people"));
    try (Source probing = open(spec(server().url(DATABASE), "probe", "true"));
        Connection holder = server().connect(DATABASE);
        Statement statement = holder.createStatement()) {
      statement.execute(lock("locked"));
      List<CompletableFuture<DryRun>> stuck =
          Stream.generate(
                  () -> probing.dryRun("SELECT a FROM locked", List.of(table(schema, "locked"))))
              .limit(40)
              .map(check -> check.subscribeAsCompletionStage())
              .toList();

      Await.get(probing.dryRun("SELECT id FROM people", people));
      Await.get(probing.currentSchema(people));
      assertThat(rows(probing, "SELECT id FROM people")).hasSize(4);

      assertThat(stuck.get(39)).as("the others went ahead of it").isNotDone();
      assertThat(Await.failure(Uni.createFrom().completionStage(stuck.get(0))))
          .isEqualTo(Timeouts.LOCKED);
      stuck.forEach(check -> check.cancel(false));
    }
  }

  @Test
  protected void readsBeforeApprovalLeaveRoomForASignedQuery() {
    try (Source narrow = open(spec(server().url(DATABASE), "max-queries", "2"))) {
      List<AssertSubscriber<Output>> probes =
          Stream.generate(() -> narrow.execute(query(counting(15)).asProbe()))
              .limit(3)
              .map(rows -> rows.subscribe().withSubscriber(AssertSubscriber.<Output>create(2)))
              .toList();
      probes.get(0).awaitItems(2, Await.PATIENCE);

      assertThat(rows(narrow, "SELECT 1")).hasSize(1);
      probes.forEach(AssertSubscriber::cancel);
    }
  }

  @Test
  protected void refusesAParameter() {
    String sql = source.dialect() == MySqlDialect.MYSQL ? "SELECT ?" : "SELECT $1";
    assertThat(failure(source, sql)).isEqualTo(QueryText.PARAMETER);
    assertThat(Await.failure(source.dryRun(sql, List.of()))).isEqualTo(QueryText.PARAMETER);
  }

  @Test
  protected void truncatesAnEndlessResultWithoutReadingIt() {
    List<Output> outputs =
        Await.all(source.execute(Query.once(counting(15), Await.PATIENCE, 2_500)));
    assertThat(rows(outputs)).hasSize(2_500);
    assertThat(outputs).last().isEqualTo(new Output.End(true, null));
  }

  @Test
  protected void makesShortBatchesOfWideRows() {
    Multi<Integer> sizes =
        source
            .execute(query(wideQuery()))
            .filter(Output.Rows.class::isInstance)
            .map(batch -> ((Output.Rows) batch).rows().size());
    assertThat(Await.all(sizes.select().first(20))).hasSize(20).containsOnly(1);
  }

  @Test
  protected void seesAChangedTableAtOnceBeforeARun() {
    server().execute(DATABASE, "CREATE TABLE changing (a int)");
    Schema before = Await.get(source.currentSchema(List.of()));
    List<Table> used = List.of(table(before, "changing"));
    assertThat(Await.get(source.currentSchema(used))).isSameAs(before);
    server().execute(DATABASE, "ALTER TABLE changing ADD b int");
    Schema after = Await.get(source.currentSchema(used));
    assertThat(table(after, "changing").columns()).hasSize(2);
    assertThat(Await.get(source.schema())).isSameAs(after);
  }

  @Test
  protected void isUnavailableWhileDownAndRecoversAfterARestart() {
    try (Source idle = open(spec(server().url(DATABASE)))) {
      Await.get(idle.dryRun("SELECT 1", List.of()));
      AssertSubscriber<Output> midway =
          source
              .execute(query(counting(15)))
              .subscribe()
              .withSubscriber(AssertSubscriber.create(2));
      midway.awaitItems(2, Await.PATIENCE);
      server()
          .whileDown(
              () -> {
                midway.request(Long.MAX_VALUE).awaitFailure(Await.PATIENCE);
                assertThat(
                        List.of(
                            Failure.from(midway.getFailure()),
                            failure(source, "SELECT 1"),
                            Await.failure(source.dryRun("SELECT 1", List.of())),
                            Await.failure(source.currentSchema(List.of()))))
                    .extracting(Failure::errorType)
                    .containsOnly(ErrorType.UNAVAILABLE);
              });
      assertThat(json("SELECT count(*) FROM people")).isEqualTo("[4]");
      assertThat(rows(idle, "SELECT 'its pooled connection was stale'")).hasSize(1);
    }
  }

  @Test
  protected void saysWhyItCannotConnectAndRepeatsNoPassword() {
    String secret = "canary-wrong";
    assertRefused(
        server().url("nobody", secret, DATABASE), ErrorType.PERMISSION, "refused the user nobody");
    assertRefused(server().url("nobody", "", DATABASE), ErrorType.PERMISSION, "no password");
    assertRefused(server().url("missing"), ErrorType.UNAVAILABLE, "missing");
    assertRefused(
        server().url(DATABASE).replace(":" + server().port(), ":" + Programs.freePort()),
        ErrorType.UNAVAILABLE,
        "nothing accepts connections");
  }

  @Test
  protected void usesTlsWhereItIsOfferedAndVerifiesItWhereAsked(@TempDir Path folder)
      throws IOException {
    String url = server().url(DATABASE);
    String trusted = LoopbackCertificate.shared().write(folder.resolve("ca.pem")).toString();
    server()
        .withTls(
            LoopbackCertificate.shared(),
            () -> {
              assertThat(isEncrypted(spec(url))).isTrue();
              assertThat(isEncrypted(spec(url + "?sslmode=disable"))).isFalse();
              assertThat(isEncrypted(spec(url + "?sslmode=verify-full", "ca-file", trusted)))
                  .isTrue();
              assertRefused(url + "?sslmode=verify-full", ErrorType.UNAVAILABLE, "TLS");
              assertThatThrownBy(
                      () ->
                          isEncrypted(
                              spec(url.replace("127.0.0.1", "localhost"), "ca-file", trusted)))
                  .isInstanceOf(FailureException.class)
                  .hasMessageContaining("localhost");
            });
  }

  @Test
  protected void stopsACancelledQueryOnAServerThatIsVerifiedByName(@TempDir Path folder)
      throws IOException {
    LoopbackCertificate certificate = LoopbackCertificate.byName();
    String trusted = certificate.write(folder.resolve("ca.pem")).toString();
    String url = server().url(DATABASE).replace("127.0.0.1", "localhost") + "?sslmode=verify-full";
    server()
        .withTls(
            certificate,
            () -> {
              try (Source verified = open(spec(url, "ca-file", trusted))) {
                // A server may notice a closed connection by itself, but not during this query.
                assertCancellingStopsTheEngine(verified);
              }
            });
  }

  @Test
  protected void takesThePasswordSettingOverTheUrlsAndKeepsBothOutOfTheTarget() {
    String url = server().url(DATABASE).replace("canary", "wrong");
    try (Source other = open(spec(url, "password", DatabaseServer.PASSWORD))) {
      assertThat(rows(other, "SELECT 'in'")).hasSize(1);
      assertThat(other.target()).endsWith("/" + DATABASE).doesNotContain("canary", "wrong");
    }
  }

  @Test
  protected void givesNoTablesForAnEmptyDatabase() {
    try (Source empty = open(spec(server().create("vacant", "") + "?schemas=vacant,public"))) {
      assertThat(Await.get(empty.schema()).tables()).isEmpty();
    }
  }

  @Test
  protected void queuesQueriesPastItsLimitAndStillAnswersChecks() {
    try (Source narrow = open(spec(server().url(DATABASE), "max-queries", "1"))) {
      AssertSubscriber<Output> stalled =
          narrow
              .execute(query(counting(15)))
              .subscribe()
              .withSubscriber(AssertSubscriber.create(2));
      stalled.awaitItems(2, Await.PATIENCE);
      Query queued = Query.once("SELECT 1", Duration.ofMillis(200), 1);
      assertThat(Await.failure(narrow.execute(queued).collect().asList()).message())
          .contains("busy");
      assertThat(Await.get(narrow.dryRun("SELECT 1", List.of()))).isNotNull();
      stalled.cancel();
      assertThat(rows(narrow, "SELECT 1")).hasSize(1);
    }
  }

  private boolean isEncrypted(SourceSpec spec) {
    try (Source other = open(spec)) {
      return !rows(other, cipherQuery()).get(0).get(0).equals("");
    }
  }

  protected final void assertRefused(String url, ErrorType type, String words) {
    try (Source refused = open(spec(url))) {
      Failure failure = Await.failure(refused.schema());
      assertThat(failure.describe()).contains(words).doesNotContain("canary");
      assertThat(failure.errorType()).isEqualTo(type);
    }
  }
}
