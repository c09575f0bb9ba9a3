package dev.countersign.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.countersign.base.Workers;
import dev.countersign.testing.Api;
import dev.countersign.testing.PostgresServer;
import dev.countersign.testing.ScriptedModelServer;
import dev.countersign.testing.Service;
import dev.countersign.testing.StalledClient;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Keeps a service with a heap of 256 MB under four kinds of strain at once, and times an ordinary
 * question beside them. It fails if the heap runs out, or the question takes over three times its
 * quiet time. {@code bench/soak} starts it.
 */
public final class Soak {
  private static final int STALLED_CLIENTS = 200;
  private static final int WARM_UP = 60;
  private static final int QUIET_SAMPLES = 30;
  private static final String DATABASE = "soak";
  private static final String ORDINARY = "SELECT count(*) AS n FROM orders";
  private static final List<String> ROUTES =
      List.of("/results?page_size=10000", "/results/stream", "/results.csv");

  private final Service service;
  private final Api api;
  private final Map<String, LongAdder> counts = new ConcurrentSkipListMap<>();
  private final ExecutorService strains = Executors.newCachedThreadPool();
  private final List<Future<?>> running = new ArrayList<>();
  private final Map<String, List<Double>> steps = new LinkedHashMap<>();
  private volatile boolean over;

  private Soak(Service service) {
    this.service = service;
    api = service.api();
  }

  public static void main(String... arguments) throws Exception {
    int seconds = arguments.length == 0 ? 300 : Integer.parseInt(arguments[0]);
    PostgresServer postgres = PostgresServer.shared();
    String url =
        postgres.create(
            DATABASE,
            "CREATE TABLE orders AS SELECT i AS id FROM generate_series(1, 1000) i; CREATE TABLE locked (id int)");
    Report.machine();
    boolean held;
    try (ScriptedModelServer model =
            new ScriptedModelServer(request -> ScriptedModelServer.Answer.sql(ORDINARY))
                .withoutRecording();
        Service service =
            new Service()
                .javaOption("-Xmx256m")
                .javaOption("-XX:+ExitOnOutOfMemoryError")
                .model(model)
                .set("sources.files.url", "sample:shop")
                .set("sources.server.url", url)
                .set("results.retention", "30s")
                .start();
        Connection holder = postgres.connect(DATABASE)) {
      held = new Soak(service).run(seconds, holder);
    }
    System.exit(held ? 0 : 1);
  }

  private boolean run(int seconds, Connection holder) throws Exception {
    for (int i = 0; i < WARM_UP; i++) {
      ordinaryQuestion();
    }
    List<Double> before = quietTimes();

    steps.clear();
    holder.setAutoCommit(false);
    try (Statement statement = holder.createStatement()) {
      statement.execute("LOCK TABLE locked");
    }
    repeat(this::stall);
    repeat(() -> wideRows("files", "SELECT i, repeat('x', 25000 + i % 2) FROM range(2100) t(i)"));
    repeat(
        () ->
            wideRows(
                "server",
                "SELECT repeat('x', CASE WHEN i > 1100 THEN 200000 ELSE 1 END) FROM generate_series(1, 1400) i"));
    repeat(this::doublingSql);
    repeat(this::lockedTable);
    repeat(this::lockedTable);
    List<Double> strained = new ArrayList<>();
    try {
      for (long began = System.nanoTime(); Report.secondsSince(began) < seconds; ) {
        strained.add(pacedQuestion());
      }
      over = true;
      for (Future<?> strain : running) {
        strain.get();
      }
    } finally {
      over = true;
      strains.shutdownNow();
      System.out.println(
          service.log().contains("OutOfMemoryError")
              ? "The heap ran out."
              : "No OutOfMemoryError.");
    }

    Report.table(
        "An ordinary question, from asking to its rows",
        "",
        "Questions",
        "Median ms",
        "p95 ms",
        "Slowest ms");
    times("Quiet, before", before);
    times("Under strain for " + seconds + " s", strained);
    steps.forEach((name, millis) -> times("of which " + name, millis));
    // The JVM is warmer by now, so the first quiet times alone would flatter the ratio.
    List<Double> after = quietTimes();
    double quiet = Math.min(Report.percentile(before, 50), Report.percentile(after, 50));
    double ratio = Report.percentile(strained, 50) / quiet;
    times("Quiet, after", after);
    Report.table("The strain", "What", "Times");
    counts.forEach((what, times) -> Report.row(what, times.intValue()));
    System.out.printf("%nThe median is %.1f times the faster quiet one; the target is 3.%n", ratio);
    return ratio <= 3 && !service.log().contains("OutOfMemoryError");
  }

  private static void times(String name, List<Double> millis) {
    Report.row(
        name,
        millis.size(),
        Report.percentile(millis, 50),
        Report.percentile(millis, 95),
        Report.percentile(millis, 100));
  }

  private List<Double> quietTimes() throws InterruptedException {
    List<Double> millis = new ArrayList<>();
    while (millis.size() < QUIET_SAMPLES) {
      millis.add(pacedQuestion());
    }
    return millis;
  }

  private double pacedQuestion() throws InterruptedException {
    Thread.sleep(200);
    return ordinaryQuestion();
  }

  private double ordinaryQuestion() {
    long began = System.nanoTime();
    String id =
        step(
            "asking",
            () -> api.ask(Map.of("question", "How many orders are there?", "source", "server")));
    step("drafting", () -> api.settled(id));
    step("approving", () -> api.decide(id, "approve", 1).expect(200));
    step("running", () -> api.settled(id));
    String rows = step("reading", () -> api.rows(id).toString());
    Report.require(rows.equals("[[1000]]"), () -> "An ordinary question got " + rows);
    return 1000 * Report.secondsSince(began);
  }

  private <T> T step(String name, Supplier<T> work) {
    long began = System.nanoTime();
    T outcome = work.get();
    steps.computeIfAbsent(name, first -> new ArrayList<>()).add(1000 * Report.secondsSince(began));
    return outcome;
  }

  /** Each strain rests for a second between rounds. */
  private void repeat(Workers.Task round) {
    running.add(
        strains.submit(
            () -> {
              while (!over) {
                round.run();
                Thread.sleep(1_000);
              }
              return null;
            }));
  }

  /**
   * Keeps them all connected for as long as a result lasts, with a new one for each that is
   * dropped.
   */
  private void stall() throws IOException, InterruptedException {
    String thread =
        "/v1/threads/"
            + succeed("files", "SELECT i, repeat('x', 2000 + i % 2) FROM range(10000) t(i)");
    StalledClient[] clients = new StalledClient[STALLED_CLIENTS];
    for (long began = System.nanoTime();
        !over && Report.secondsSince(began) < 25;
        Thread.sleep(500)) {
      for (int i = 0; i < clients.length; i++) {
        if (clients[i] != null && clients[i].dropped()) {
          count("Stalled clients dropped");
          clients[i].close();
          clients[i] = null;
        }
        if (clients[i] == null) {
          count("Stalled clients connected");
          clients[i] = new StalledClient(service.port(), thread + ROUTES.get(i % ROUTES.size()));
        }
      }
    }
    for (StalledClient client : clients) {
      if (client != null) {
        client.close();
      }
    }
  }

  private void wideRows(String source, String sql) {
    succeed(source, sql);
    count("Results of wide rows from the " + source);
  }

  private void doublingSql() {
    String aliases =
        IntStream.rangeClosed(1, 25)
            .mapToObj(i -> "a%d + a%d AS a%d".formatted(i - 1, i - 1, i))
            .collect(Collectors.joining(", "));
    String steps =
        IntStream.rangeClosed(1, 20)
            .mapToObj(i -> "c%d AS (SELECT x + x AS x FROM c%d)".formatted(i, i - 1))
            .collect(Collectors.joining(", "));
    check("files", "SELECT i + 0 AS a0, " + aliases + " FROM range(3) t(i)");
    check("server", "WITH c0 AS (SELECT id AS x FROM orders), " + steps + " SELECT x FROM c20");
  }

  private void check(String source, String sql) {
    boolean allowed =
        api.post("/v1/sources/" + source + "/check", Map.of("sql", sql))
            .json()
            .path("allowed")
            .asBoolean();
    count("Doubling SQL " + (allowed ? "allowed" : "refused"));
  }

  private void lockedTable() {
    String id =
        api.ask(
            Map.of(
                "question", "What is locked?", "source", "server", "sql", "SELECT id FROM locked"));
    api.settled(id);
    api.post("/v1/threads/" + id + "/cancel", Map.of());
    count("Questions on the locked table");
  }

  private String succeed(String source, String sql) {
    String id = api.ask(Map.of("question", "Wide rows", "source", source, "sql", sql));
    JsonNode thread = api.approve(id);
    Report.require(
        thread.get("status").asText().equals("succeeded"),
        () -> sql + " gave " + thread.get("error"));
    return id;
  }

  private void count(String what) {
    counts.computeIfAbsent(what, first -> new LongAdder()).increment();
  }
}
