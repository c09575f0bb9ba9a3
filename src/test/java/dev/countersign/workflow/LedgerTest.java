package dev.countersign.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.countersign.audit.ledger.Backfill;
import dev.countersign.audit.ledger.LedgerReader;
import dev.countersign.audit.ledger.Misses;
import dev.countersign.audit.ledger.Period;
import dev.countersign.audit.ledger.Prices;
import dev.countersign.audit.ledger.Reads;
import dev.countersign.audit.ledger.UsageReport;
import dev.countersign.base.Refusal;
import dev.countersign.base.Settings;
import dev.countersign.eval.EvalQuestion;
import dev.countersign.testing.Await;
import dev.countersign.thread.Action;
import dev.countersign.thread.ledger.Digests;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LedgerTest extends WithRig {
  private static final Period ALL = new Period(null, null, null);

  private LedgerReader ledger() {
    return new LedgerReader(rig.store.logs().ledger(), Duration.ofDays(400), rig.clock);
  }

  private List<Reads.Read> reads(Period period, String user, String table, String column) {
    return Await.all(new Reads(ledger()).all(period, new Reads.Filter(user, table, column)));
  }

  @Test
  void saysWhoReadWhatOnWhoseSignature() {
    rig.alter("CREATE TABLE old_orders (home_city TEXT)");
    String cities = rig.start().approve(rig.submit("SELECT * FROM orders")).id();
    Await.get(rig.workflow.results().open(Rig.SECOND_APPROVER, cities, "csv"));
    rig.approve(rig.submit("SELECT home_city FROM old_orders"));
    rig.approve(rig.submit("SELECT sum(total) FROM orders"));
    rig.decide(rig.submit("SELECT city FROM orders"), Action.REJECT, null, null);

    for (String column : List.of("city", "ORDERS.City", "main.orders.city")) {
      assertThat(reads(ALL, null, null, column))
          .allMatch(
              read -> read.threadId().equals(cities) && read.signedBy().equals(List.of("approver")))
          .map(read -> read.user() + " " + read.how())
          .containsExactly("second csv", "analyst run");
    }
    assertThat(reads(ALL, "Analyst", "orders", null)).hasSize(2);
    assertThat(reads(ALL, null, "old_orders", "city")).isEmpty();
    assertThat(reads(new Period(List.of("staff"), null, null), null, null, null)).isEmpty();
  }

  @Test
  void keepsToThePeriodAndOutlivesItsThreads() {
    rig.set("store.retention", "7d").set("audit.retention", "400d").start();
    String early = rig.approve(rig.submit(Rig.COUNT)).id();
    Instant between = rig.clock.instant().plusSeconds(60);
    rig.crashFor(Duration.ofMinutes(2));
    String late = rig.approve(rig.submit(Rig.COUNT)).id();
    Await.get(rig.store.delete(early));

    assertThat(reads(new Period(null, null, between), null, null, null))
        .map(Reads.Read::threadId)
        .containsExactly(early);
    assertThat(reads(new Period(null, between, null), null, null, null))
        .map(Reads.Read::threadId)
        .containsExactly(late);
    rig.clock.skip(Duration.ofDays(401));
    assertThat(reads(ALL, null, null, null)).isEmpty();
  }

  @Test
  void usageAndMissesSurviveACrash() {
    rig.drafting("SELECT 1", Rig.COUNT).start();
    String refined = rig.ask();
    rig.decide(refined, Action.REFINE, "Count the orders", null);
    rig.approve(refined);
    rig.decide(rig.ask(), Action.REJECT, null, null);
    String flagged = rig.approve(rig.ask()).id();
    Rig.refusal(Refusal.Reason.FORBIDDEN, rig.threads.flag(Rig.APPROVER, flagged, "No"));
    Await.get(rig.threads.flag(Rig.ANALYST, flagged, "It counts returns too"));
    Await.get(rig.threads.flag(Rig.ANALYST, flagged, "Twice"));
    rig.approve(rig.submit(Rig.COUNT));
    rig.crashAndRestart();

    UsageReport usage =
        Await.get(
            UsageReport.of(
                ledger(),
                ALL,
                Prices.read(Settings.of(Map.of("model.prices", "scripted=1000/5000")))));
    assertThat(usage.total())
        .extracting(
            "questions",
            "succeeded",
            "flagged",
            "refinementRate",
            "rejectionRate",
            "promptTokens",
            "completionTokens")
        .containsExactly(4L, 3L, 1L, 0.25, 0.25, 400L, 80L);
    assertThat(usage.total().modelUsd()).isCloseTo(0.8, within(1e-9));
    assertThat(usage.byModel())
        .map(row -> row.name() + " " + row.questions())
        .containsExactly("scripted 3", "no model 1");

    List<Misses.Miss> misses = Await.all(new Misses(ledger(), rig.store).all(ALL));
    assertThat(misses).map(Misses.Miss::threadId).containsExactly(flagged, refined);
    assertThat(misses.get(0).flag()).isEqualTo("It counts returns too");
    assertThat(misses.get(1).wrongSql()).isEqualTo("SELECT 1");
  }

  @Test
  void missesExportAsQuestionsThatEvalReads() throws IOException {
    rig.drafting("SELECT 1", Rig.COUNT).start();
    String refined = rig.ask();
    rig.decide(refined, Action.REFINE, "Count the orders", null);
    rig.approve(refined);
    Await.get(rig.threads.flag(Rig.ANALYST, rig.approve(rig.ask()).id(), "Wrong"));

    String lines =
        String.join(
            "", Await.all(new Misses(ledger(), rig.store).all(ALL).map(Misses.Miss::evalLine)));

    assertThat(lines).hasLineCount(2);
    assertThat(EvalQuestion.read(Files.writeString(folder.resolve("questions.jsonl"), lines)))
        .containsExactly(
            new EvalQuestion(refined, "shop", "How many orders are there?", Rig.COUNT, List.of()));
  }

  @Test
  void threadsFromBeforeTheLedgerAreFilledInOnce() {
    String id = rig.start().approve(rig.submit(Rig.COUNT)).id();
    rig.rows(id);
    List<Reads.Read> before = reads(ALL, null, null, null);
    Await.get(rig.store.logs().ledger().dropBefore(rig.clock.instant().plusSeconds(1)));
    assertThat(reads(ALL, null, null, null)).isEmpty();

    Await.get(new Backfill(rig.store, rig.documents, new Digests(Duration.ofDays(90))).run());

    assertThat(reads(ALL, null, null, null)).hasSize(2).isEqualTo(before);
  }
}
