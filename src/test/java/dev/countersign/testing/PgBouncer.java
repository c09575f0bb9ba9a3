package dev.countersign.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** PgBouncer in front of the shared PostgreSQL, with its default settings but for the mode. */
public final class PgBouncer {
  private final PostgresServer behind = PostgresServer.shared();
  private final int port = Programs.freePort();

  public PgBouncer(String poolMode) throws IOException {
    Path program = Programs.require("pgbouncer", Path.of("/usr/sbin"));
    ServerProcess process = new ServerProcess("pgbouncer", true);
    Files.writeString(
        process.folder().resolve("users"),
        "\"postgres\" \"%s\"\n".formatted(DatabaseServer.PASSWORD));
    Files.writeString(
        process.folder().resolve("pgbouncer.ini"),
        """
        [databases]
        * = host=127.0.0.1 port=%d
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = %d
        unix_socket_dir =
        auth_file = users
        pool_mode = %s
        """
            .formatted(behind.port(), port, poolMode));
    process.start(
        () -> PostgresServer.connect(port, "postgres"),
        new String[0],
        program.toString(),
        "pgbouncer.ini");
  }

  public String url(String database) {
    return behind.url(database).replace(":" + behind.port() + "/", ":" + port + "/");
  }
}
