package dev.countersign.testing;

import static java.util.Objects.requireNonNullElse;

import dev.countersign.source.postgres.PostgresDialect;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.stream.Stream;

/** PostgreSQL, started once per JVM on first use. Each suite makes a database of its own. */
public final class PostgresServer extends DatabaseServer {
  private static PostgresServer shared;

  private final Path programs = findPrograms();
  private final ServerProcess process = new ServerProcess("postgres", true);

  private PostgresServer() {
    try {
      Files.writeString(folder().resolve("password"), PASSWORD);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    process.run(
        program("initdb"),
        "--pgdata=data",
        "--username=postgres",
        "--pwfile=password",
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--locale=C",
        "--no-sync");
    start();
  }

  public static synchronized PostgresServer shared() {
    if (shared == null) {
      shared = new PostgresServer();
    }
    return shared;
  }

  @Override
  public String url(String database) {
    return url("postgres", PASSWORD, database);
  }

  @Override
  public String url(String user, String password, String database) {
    return url("postgres", user, password, database);
  }

  @Override
  public Connection connect(String database) throws SQLException {
    return connect(port(), database);
  }

  static Connection connect(int port, String database) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + port + "/" + database, "postgres", PASSWORD);
  }

  @Override
  public String create(String database, String script) {
    execute("postgres", "CREATE DATABASE " + PostgresDialect.POSTGRESQL.quote(database));
    execute(database, script);
    return url(database);
  }

  @Override
  public Path folder() {
    return process.folder();
  }

  public String log() {
    return process.log();
  }

  @Override
  void stop() {
    process.run(program("pg_ctl"), "stop", "--pgdata=data", "--mode=fast", "--no-wait");
    process.awaitExit();
  }

  @Override
  String[] tlsOptions(Path certificate, Path key) {
    return new String[] {"--ssl=on", "--ssl_cert_file=" + certificate, "--ssl_key_file=" + key};
  }

  @Override
  void start(String... options) {
    process.start(
        () -> connect("postgres"),
        options,
        program("postgres"),
        "-D",
        "data",
        "--port=" + port(),
        "--listen_addresses=127.0.0.1",
        "--unix_socket_directories=",
        "--fsync=off",
        "--autovacuum=off",
        "--shared_buffers=32MB",
        "--max_locks_per_transaction=256");
  }

  private String program(String name) {
    return programs.resolve(name).toString();
  }

  /** Debian keeps the server's programs off the PATH, in a folder for each version. */
  private static Path findPrograms() {
    File[] versions = requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
    Path[] folders =
        Stream.of(versions).map(version -> version.toPath().resolve("bin")).toArray(Path[]::new);
    return Programs.require("initdb", folders).getParent();
  }
}
