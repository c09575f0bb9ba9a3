package dev.countersign.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.countersign.approval.Role;
import dev.countersign.approval.User;
import dev.countersign.base.Json;
import dev.countersign.base.Refusal;
import dev.countersign.result.ResultKey;
import dev.countersign.testing.Await;
import dev.countersign.thread.Chart;
import dev.countersign.thread.Entry;
import dev.countersign.thread.Fact;
import dev.countersign.thread.ThreadState;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeptAnswerTest extends WithRig {
  private static final String BY_CITY =
      "SELECT city, sum(total) AS spent FROM orders GROUP BY city";
  private static final User ADMIN = Rig.user("admin", Role.ADMIN);

  private String ran(String sql) {
    return rig.approve(rig.submit(sql)).id();
  }

  private Uni<Void> delete(User user, String id) {
    return rig.workflow.resultChanges().delete(user, id);
  }

  private Uni<Void> draw(String id, Chart.Type type, int y) {
    Chart chart = new Chart(type, 0, List.of(y), null, false, List.of(), List.of(), List.of());
    return rig.workflow.resultChanges().correctChart(Rig.ANALYST, id, chart);
  }

  private Chart chart(String id) {
    return rig.ended(id).execution().summary().chart();
  }

  private boolean holdsNothing(String id) {
    return Stream.of(new ResultKey(id, 1), ResultKey.ofAnswer(id))
        .allMatch(key -> Await.get(rig.resultStore.offsets(key)).isEmpty());
  }

  @Test
  void logHoldsOnlyASaltedHashAndTheAnswerGoesWithTheRows() {
    rig.set("drafting.summary", "true").start();
    String id = ran(BY_CITY);
    assertThat(rig.crashAndRestart().answer(id)).isEqualTo("Spent: 20 for Lima and 15.5 for Oslo.");
    assertThat(rig.log(id)).extracting(Entry::text).noneMatch(text -> text.contains("Oslo"));
    assertThat(rig.ended(id).execution().summary().answerSha256())
        .hasSize(64)
        .isNotEqualTo(rig.ended(ran(BY_CITY)).execution().summary().answerSha256());

    rig.clock.skip(Duration.ofDays(8));
    assertThat(rig.answer(id)).isNull();
    rig.until(id, state -> state.execution().deleted());
    assertThat(holdsNothing(id)).isTrue();
  }

  @Test
  void answerIsShownOnlyToThoseWhoMayReadTheRowsAndOnlyAsItWasLogged() {
    rig.set("drafting.summary", "true").start();
    ThreadState thread = rig.ended(ran(BY_CITY));
    User stranger = Rig.user("stranger", Role.ASKER);
    assertThat(Await.get(rig.workflow.answers().shownTo(stranger, thread)).answer()).isNull();

    byte[] forged = "{\"version\":1,\"salt\":\"\",\"text\":\"All is well.\"}".getBytes(UTF_8);
    Await.get(rig.resultStore.write(ResultKey.ofAnswer(thread.id()), 0, forged));
    assertThat(rig.answer(thread.id())).isNull();
  }

  @Test
  void askerOrAdminDeletesAResultOnceAndOnTheRecord() {
    rig.set("drafting.summary", "true").start();
    String id = rig.submit(BY_CITY);
    Rig.refusal(Refusal.Reason.CONFLICT, delete(Rig.ANALYST, id));
    rig.approve(id);
    Rig.refusal(Refusal.Reason.FORBIDDEN, delete(Rig.APPROVER, id));

    Await.get(delete(ADMIN, id));
    Await.get(delete(Rig.ANALYST, id));
    Rig.refusal(Refusal.Reason.GONE, rig.workflow.results().open(Rig.ANALYST, id, "page"));
    assertThat(rig.answer(id)).isNull();
    assertThat(holdsNothing(id)).isTrue();
    assertThat(rig.log(id))
        .filteredOn(entry -> entry.fact().equals(new Fact.ResultsDeleted(true)))
        .extracting(entry -> entry.event().actor().name())
        .containsExactly("admin");
  }

  @Test
  void deletedRowsAreNeitherReusedNorReadThroughAThreadThatReusedThem() {
    rig.set("sources.shop.cache-lifetime", "5m").start();
    String first = ran(BY_CITY);
    String second = ran(BY_CITY);
    String third = ran(BY_CITY);
    Await.get(delete(Rig.ANALYST, third));
    assertThat(rig.rows(second)).contains("Oslo");

    Await.get(delete(Rig.ANALYST, first));
    Rig.refusal(Refusal.Reason.GONE, rig.workflow.results().open(Rig.ANALYST, second, "page"));
    assertThat(rig.rows(ran(BY_CITY))).contains("Oslo");
    assertThat(rig.executed()).hasSize(2);
  }

  @Test
  void aCacheEntryOfALaterFormatIsNotReused() {
    rig.set("sources.shop.cache-lifetime", "5m").start();
    rig.ended(ran(Rig.COUNT));
    Await.until(() -> Await.all(rig.documents.list("result-cache")), all -> !all.isEmpty())
        .forEach(
            entry -> {
              String later = entry.json().replaceFirst("\"version\":\\d+", "\"version\":99");
              Await.get(
                  rig.documents.put("result-cache", entry.key(), later, entry.revision(), null));
            });

    assertThat(rig.rows(ran(Rig.COUNT))).isEqualTo("[[3]]");
    assertThat(rig.executed()).hasSize(2);
  }

  @Test
  void reusedResultSaysWhenItWasComputedAndCanBeBypassed() {
    rig.set("sources.shop.cache-lifetime", "5m").start();
    Instant before = rig.clock.instant().minusSeconds(1);
    Instant ended = rig.ended(ran(Rig.COUNT)).ending().at();
    rig.clock.skip(Duration.ofMinutes(2));
    rig.alter("DELETE FROM orders WHERE id = 1");
    assertThat(rig.ended(ran(Rig.COUNT)).execution().result().computedAt())
        .isBetween(before, ended);

    String fresh =
        rig.ask(
            Json.read(
                Json.write(Map.of("question", "Now", "sql", Rig.COUNT, "fresh", true)),
                Question.class));
    rig.approve(fresh);
    assertThat(rig.rows(fresh)).isEqualTo("[[2]]");
    assertThat(rig.rows(ran(Rig.COUNT))).isEqualTo("[[2]]");
    assertThat(rig.executed()).hasSize(2);
  }

  @Test
  void sqlThatReadsTheClockOrChanceIsNeverReused() {
    rig.set("sources.shop.cache-lifetime", "5m").start();
    Map<String, Boolean> reused =
        Map.of(
            "current_timestamp", false,
            "CURRENT_DATE", false,
            "datetime('now', '-1 day')", false,
            "unixepoch()", false,
            "strftime('%H')", false,
            "abs(random ())", false,
            "strftime('%Y', '2025-01-01') AS random", true,
            "row_number() OVER () /* now() */", true);
    reused.forEach(
        (value, expected) -> {
          String sql = "SELECT " + value + " FROM orders";
          ran(sql);
          assertThat(rig.ended(ran(sql)).execution().result().cached()).as(sql).isEqualTo(expected);
        });
  }

  @Test
  void correctedChartIsKeptAndComesBackWhileTheRowsBearItOut() {
    String id = rig.start().approve(rig.submit(BY_CITY)).id();
    assertThat(Rig.refusal(Refusal.Reason.INVALID, draw(id, Chart.Type.LINE, 2)))
        .contains("0 to 1");
    Await.get(draw(id, Chart.Type.PIE, 1));
    rig.crashAndRestart();
    assertThat(chart(id).type()).isEqualTo(Chart.Type.PIE);
    assertThat(chart(ran(BY_CITY)).type()).isEqualTo(Chart.Type.PIE);

    rig.alter("UPDATE orders SET total = -1 WHERE city = 'Lima'");
    String withLoss = ran(BY_CITY);
    assertThat(chart(withLoss).type()).isEqualTo(Chart.Type.BAR);
    assertThat(Rig.refusal(Refusal.Reason.INVALID, draw(withLoss, Chart.Type.PIE, 1)))
        .contains("parts of a whole");
  }
}
