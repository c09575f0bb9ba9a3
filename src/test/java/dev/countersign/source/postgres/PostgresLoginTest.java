package dev.countersign.source.postgres;

import static dev.countersign.source.SourceContract.failure;
import static dev.countersign.source.SourceContract.rows;
import static dev.countersign.source.SourceContract.spec;
import static org.assertj.core.api.Assertions.assertThat;

import dev.countersign.source.Source;
import dev.countersign.testing.LoopbackCertificate;
import dev.countersign.testing.PostgresServer;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A server cannot talk a login into less safety, or into more work, than the URL allows. */
class PostgresLoginTest {
  private final PostgresServer server = PostgresServer.shared();

  @Test
  void refusesAServerThatAsksForMillionsOfPasswordRounds() {
    server.execute(
        "postgres",
        """
        CREATE ROLE laborious LOGIN PASSWORD 'open';
        UPDATE pg_authid SET rolpassword = replace(rolpassword, '$4096:', '$5000000:')
          WHERE rolname = 'laborious'""");
    try (Source source = PostgresSource.open(spec(server.url("laborious", "open", "postgres")))) {
      assertThat(failure(source, "SELECT 1").message()).contains("SCRAM", "iterations");
    }
  }

  @Test
  void bindsTheChannelWhereTheUrlRequiresIt() throws IOException {
    server.withTls(
        LoopbackCertificate.shared(),
        () -> {
          try (Source source = requiringChannelBinding()) {
            assertThat(rows(source, "SELECT 1")).hasSize(1);
          }
        });
  }

  /** An Ed25519 signature names no hash, so there is nothing to bind the login to. */
  @Test
  void doesNotSignInUnboundWhenTheCertificateAllowsNoBinding() throws IOException {
    server.withTls(
        LoopbackCertificate.withKey("Ed25519"),
        () -> {
          try (Source source = requiringChannelBinding()) {
            assertThat(failure(source, "SELECT 1").message()).containsIgnoringCase("binding");
          }
        });
  }

  private Source requiringChannelBinding() {
    return PostgresSource.open(
        spec(server.url("postgres") + "?sslmode=require&channel_binding=require"));
  }
}
