package dev.countersign.source.postgres;

import static dev.countersign.source.SourceContract.failure;
import static dev.countersign.source.SourceContract.rows;
import static dev.countersign.source.SourceContract.spec;
import static dev.countersign.source.SourceContract.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.countersign.base.ErrorType;
import dev.countersign.source.Source;
import dev.countersign.source.Table;
import dev.countersign.testing.Await;
import dev.countersign.testing.InTimeZone;
import dev.countersign.testing.PgBouncer;
import dev.countersign.testing.PostgresServer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BehindPgBouncerTest {
  private static final String SCRIPT =
      """
      CREATE TABLE visits (at timestamptz);
      INSERT INTO visits VALUES ('2025-01-01 20:00Z');
      CREATE FUNCTION purge() RETURNS int LANGUAGE sql AS 'DELETE FROM visits RETURNING 1';
      ALTER DATABASE %s SET TimeZone = 'America/Lima'""";

  @ParameterizedTest
  @ValueSource(strings = {"session", "transaction"})
  void checksAndRunsReadOnlyInTheServicesZone(String mode) throws IOException {
    String database = "pooled_by_" + mode;
    PostgresServer.shared().create(database, SCRIPT.formatted(database));
    String url = new PgBouncer(mode).url(database);
    InTimeZone.run(
        "Asia/Tokyo",
        () -> {
          try (Source source = PostgresSource.open(spec(url))) {
            List<Table> visits = List.of(table(Await.get(source.schema()), "visits"));
            String sql = "SELECT at::date FROM visits";
            // Later rounds have a connection that was reset.
            for (int round = 0; round < 3; round++) {
              Await.get(source.dryRun(sql, visits));
              assertThat(rows(source, sql)).containsExactly(List.of("2025-01-02"));
            }
            assertThat(failure(source, "SELECT purge()").errorType())
                .isEqualTo(ErrorType.PERMISSION);
          }
        });
  }
}
