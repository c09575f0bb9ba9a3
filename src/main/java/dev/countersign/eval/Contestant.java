package dev.countersign.eval;

import dev.countersign.base.Failure;
import dev.countersign.drafting.Brief;
import dev.countersign.drafting.Drafted;
import dev.countersign.drafting.Drafting;
import dev.countersign.model.Model;
import dev.countersign.sql.guard.Guard;
import dev.countersign.thread.Confidence;
import dev.countersign.thread.Ranking;
import dev.countersign.thread.Usage;
import io.smallrye.mutiny.Uni;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A way to get from a question to SQL. */
public interface Contestant {
  Uni<Entry> answer(Brief brief);

  /**
   * What was proposed. Any SQL has passed the guard.
   *
   * @param detail the evidence, or why there is no SQL
   * @param declined whether the model answered in words
   */
  record Entry(
      @Nullable String sql,
      @Nullable Confidence confidence,
      @Nullable String detail,
      boolean declined,
      List<String> tablesShown,
      Usage usage) {
    Entry withDetail(String other) {
      return new Entry(sql, confidence, other, declined, tablesShown, usage);
    }
  }

  static Contestant pipeline(Drafting stages, int mostRepairs) {
    return brief ->
        Drafted.run(stages, brief, mostRepairs)
            .map(Contestant::entry)
            .onFailure(thrown -> !Grader.isOutage(Failure.from(thrown)))
            .recoverWithUni(thrown -> unanswered(stages, brief, Failure.from(thrown)));
  }

  static Contestant plainPrompt(Model model, Guard guard, int replyTokens) {
    return new PlainPrompt(model, guard, replyTokens);
  }

  /** Selection is graded even if no reply was usable. It costs no call, so it is made again. */
  private static Uni<Entry> unanswered(Drafting stages, Brief brief, Failure failure) {
    return stages
        .selectSchema(brief)
        .map(
            selection ->
                new Entry(
                    null, null, failure.message(), false, selection.tables(), new Usage(1, 0, 0)));
  }

  private static Entry entry(Drafted drafted) {
    Ranking ranking = drafted.ranking();
    List<String> shown = drafted.selection().tables();
    if (ranking != null) {
      return new Entry(
          ranking.candidates().get(0).sql(),
          ranking.confidence(),
          ranking.evidence(),
          false,
          shown,
          drafted.usage());
    }
    String why =
        drafted.answer() != null
            ? drafted.answer()
            : drafted.refused().stream()
                .findFirst()
                .map(fault -> fault.failure().message() + " In: " + fault.draft().sql())
                .orElse(null);
    return new Entry(null, null, why, drafted.answer() != null, shown, drafted.usage());
  }
}
