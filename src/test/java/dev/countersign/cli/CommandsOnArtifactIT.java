package dev.countersign.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.countersign.testing.Programs;
import dev.countersign.testing.ScriptedModel;
import dev.countersign.testing.ScriptedModelServer;
import dev.countersign.testing.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands as users run them: inside Quarkus, in a process of their own. */
class CommandsOnArtifactIT {
  @TempDir Path folder;

  private Commands.Outcome doctor(Map<String, String> given) throws SQLException {
    String url = "sqlite:" + folder.resolve("shop.db");
    try (Connection connection = DriverManager.getConnection("jdbc:" + url);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE IF NOT EXISTS orders (id INTEGER)");
    }
    Map<String, String> settings =
        new HashMap<>(
            Map.of("DATA_DIR", folder.resolve("data").toString(), "SOURCES_SHOP_URL", url));
    settings.putAll(given);
    try (Service service = new Service()) {
      service.set("model.local", "true");
      settings.forEach(service::set);
      return service.command("doctor");
    }
  }

  @Test
  void commandsRunBesideTheServiceOnItsPortAndData() throws IOException {
    try (ScriptedModelServer model =
            ScriptedModelServer.saying(
                ScriptedModel.draft("SELECT count(*) AS n FROM categories"));
        Service service = new Service().model(model).start()) {
      String id = service.api().ask(Map.of("question", "How many categories?"));
      service.api().approve(id);
      service.api().rows(id);

      assertThat(service.command("ask", "--thread", id, "--csv").out()).isEqualTo("n\r\n6\r\n");
      Commands.Outcome export = service.command("audit", "export");
      assertThat(export.out().lines())
          .as(export.err())
          .isNotEmpty()
          .allMatch(line -> line.startsWith("{"));
      Path file = Files.writeString(folder.resolve("audit.jsonl"), export.out());
      assertThat(service.command("audit", "verify", file.toString()).out()).startsWith("Verified");
      assertThat(service.command("key", "new", "analyst").out())
          .startsWith("COUNTERSIGN_AUTH_KEYS_ANALYST_SHA256=");

      Path questions =
          Files.writeString(
              folder.resolve("questions.jsonl"),
              "{\"question\": \"How many?\", \"sql\": \"SELECT 6\"}");
      Commands.Outcome eval =
          service.command(
              "eval",
              questions.toString(),
              "--source",
              "sample:shop",
              "--set",
              "data-dir=" + folder.resolve("eval"));
      assertThat(eval.out()).as(eval.err()).contains("100");
      assertThat(eval.out() + eval.err()).doesNotContain("WARN");
    }
  }

  @Test
  void helpAndVersionNeedNoQuarkus() {
    try (Service service = new Service().env(Map.of("QUARKUS_HTTP_PORT", "unreadable"))) {
      assertThat(service.command("--version").out()).matches("Countersign \\d.*\\s*");
      assertThat(service.command("--help").out()).contains("serve", "doctor", "audit");
      assertThat(service.command("audit", "verify", "--help").out()).contains("--against");
      assertThat(service.command("ask", "--nonsense").exit()).isEqualTo(2);
    }
  }

  @Test
  void doctorPassesASoundSetUpAndLeavesNothingBehind() throws SQLException {
    try (ScriptedModelServer model = ScriptedModelServer.saying("ready")) {
      Commands.Outcome outcome = doctor(Map.of("MODEL_URL", model.url(), "MODEL_NAME", "scripted"));
      assertThat(outcome.exit()).as(outcome.toString()).isZero();
      assertThat(outcome.out()).contains("SQLite, 1 table", "scripted answers", "All are known");
      assertThat(folder.resolve("data")).doesNotExist();
    }
  }

  @Test
  void doctorFailsOnARuleThatHidesNothing() throws SQLException {
    Commands.Outcome outcome = doctor(Map.of("SOURCES_SHOP_DENY_COLUMNS", "orders.pasword"));
    assertThat(outcome.exit()).isEqualTo(1);
    assertThat(outcome.out()).containsPattern("fail +rules shop .*orders.pasword");
  }

  @Test
  void doctorDownloadsNoModel() throws SQLException {
    Commands.Outcome outcome =
        doctor(
            Map.of(
                "MODEL_CACHE_DIR",
                folder.resolve("models").toString(),
                "MODEL_HUB_URL",
                "http://127.0.0.1:" + Programs.freePort()));
    assertThat(outcome.out()).containsPattern("note +model .*countersign.model.url");
    assertThat(folder.resolve("models")).doesNotExist();
  }

  @Test
  void doctorNamesEveryFaultAndNoSecret() throws SQLException {
    try (ScriptedModelServer model =
        new ScriptedModelServer(request -> ScriptedModelServer.Answer.error(401, "no"))) {
      Commands.Outcome outcome =
          doctor(
              Map.of(
                  "MODEL_URL",
                  model.url(),
                  "MODEL_NAME",
                  "scripted",
                  "MODEL_API_KEY",
                  "canary",
                  "SOURCES_DOWN_URL",
                  "postgres://reader:canary@127.0.0.1:" + Programs.freePort() + "/sales",
                  "APPROVAL_TIMOUT",
                  "1h",
                  "AUTH_OIDC_ISSUER",
                  model.url(),
                  "AUTH_OIDC_CLIENT_ID",
                  "id",
                  "AUTH_OIDC_CLIENT_SECRET",
                  "canary",
                  "AUTH_OIDC_GRANTS_STAFF_ROLES",
                  "asker"));
      assertThat(outcome.exit()).isEqualTo(1);
      assertThat(outcome.out())
          .as(outcome.err())
          .contains(
              "fail  source down",
              "countersign.sources.down.url",
              "ok    source shop",
              "fail  model",
              "fail  sign-in",
              "Did you mean COUNTERSIGN_APPROVAL_TIMEOUT")
          .doesNotContain("canary");
    }
  }
}
