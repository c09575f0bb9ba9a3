package dev.countersign.source.mysql;

import static dev.countersign.source.SourceContract.failure;
import static dev.countersign.source.SourceContract.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.countersign.base.Failure;
import dev.countersign.source.Source;
import dev.countersign.source.server.ServerUrl;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server gets neither a password before it is verified, nor a file. */
class MySqlLoginTest {
  private static final String PASSWORD = "canary-password";

  @TempDir Path folder;

  @Test
  void sendsNoPasswordToAServerThatItCannotVerify() throws Exception {
    try (GreedyServer server = new GreedyServer(folder);
        Source source = MySqlSource.open(spec(server.url(PASSWORD, "verify-full")))) {
      Failure refusal = failure(source, "SELECT 1");

      assertThat(server.heard()).doesNotContain(PASSWORD);
      assertThat(refusal.message()).contains("TLS failed");
    }
  }

  /** A source sends no such statement, so this tries the defence behind that. */
  @Test
  void sendsNoFileEvenForAStatementThatNamesIt() throws Exception {
    Path file = Files.writeString(folder.resolve("notes"), "canary-file");
    try (GreedyServer server = new GreedyServer(file)) {
      ServerUrl url = ServerUrl.parse(server.url(PASSWORD, "require"), new MySqlType());
      Throwable refusal;
      try (Connection connection = MySqlConnector.connect(url);
          Statement statement = connection.createStatement()) {
        String load = "LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE t";
        refusal = catchThrowable(() -> statement.execute(load));
      }

      assertThat(server.heard()).contains(PASSWORD, "LOAD DATA").doesNotContain("canary-file");
      assertThat(refusal).isNotNull();
    }
  }
}
