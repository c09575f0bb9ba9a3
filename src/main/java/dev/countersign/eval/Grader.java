package dev.countersign.eval;

import dev.countersign.base.ErrorType;
import dev.countersign.base.Failure;
import dev.countersign.base.FailureException;
import dev.countersign.base.Sha256;
import dev.countersign.drafting.Brief;
import dev.countersign.drafting.SqlTokens;
import dev.countersign.drafting.prompt.ReplyReader;
import dev.countersign.drafting.vote.ResultRows;
import dev.countersign.eval.EvalOutcome.Grade;
import dev.countersign.model.Reply;
import dev.countersign.source.Query;
import dev.countersign.source.Source;
import dev.countersign.sql.guard.Guard;
import dev.countersign.sql.guard.Verdict;
import dev.countersign.thread.Usage;
import java.time.Duration;
import java.util.List;

/**
 * Asks one question and compares the result with that of the right SQL, which passes the guard like
 * any other.
 */
public record Grader(Contestant contestant, Guard guard, String setup) {
  private static final int MOST_ROWS = 100_000;
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /**
   * Blocks. It throws if the model or the source is down, since that says nothing about accuracy.
   */
  EvalOutcome grade(Source source, EvalQuestion question) {
    Brief brief;
    Expected expected;
    try {
      brief =
          new Brief(
              source,
              question.question(),
              List.of(),
              question.history().stream().map(turn -> earlier(source, turn)).toList(),
              List.of());
      expected = question.sql() == null ? null : expect(source, question.sql());
    } catch (FailureException e) {
      return outcome(question, Grade.SKIPPED, noEntry(e, Usage.NONE), true, 0);
    }
    long start = System.nanoTime();
    Contestant.Entry entry;
    try {
      entry = contestant.answer(brief).await().indefinitely();
    } catch (FailureException e) {
      return outcome(
          question, Grade.INVALID, noEntry(e, new Usage(1, 0, 0)), true, millisSince(start));
    }
    long millis = millisSince(start);
    if (expected == null) {
      Grade grade =
          entry.declined() ? Grade.CORRECT : entry.sql() == null ? Grade.INVALID : Grade.WRONG;
      return outcome(question, grade, entry, true, millis);
    }
    boolean kept = entry.tablesShown().containsAll(expected.tables());
    if (entry.sql() == null) {
      return outcome(question, Grade.INVALID, entry, kept, millis);
    }
    try {
      boolean same = expected.rows().sameAs(run(source, entry.sql()), expected.ordered());
      return outcome(question, same ? Grade.CORRECT : Grade.WRONG, entry, kept, millis);
    } catch (FailureException e) {
      return outcome(question, Grade.INVALID, entry.withDetail(unlessOutage(e)), kept, millis);
    }
  }

  /** An edited question is a new one. */
  String setupOf(EvalQuestion question) {
    return Sha256.hex(setup + "\n" + question).substring(0, 16);
  }

  private record Expected(ResultRows rows, boolean ordered, List<String> tables) {}

  private Expected expect(Source source, String sql) {
    List<String> tables = admit(source, sql).tablesUsed();
    ResultRows rows = run(source, sql);
    if (rows.truncated()) {
      throw Failure.of(ErrorType.LIMIT, "The right result is too long to compare.").exception();
    }
    return new Expected(rows, SqlTokens.ordered(source.dialect(), sql), tables);
  }

  private Brief.Turn earlier(Source source, EvalQuestion.Turn turn) {
    Verdict.Admitted admitted = admit(source, turn.sql());
    return new Brief.Turn(
        turn.question(), turn.sql(), null, admitted.tablesUsed(), admitted.columnsUsed(), null);
  }

  private Verdict.Admitted admit(Source source, String sql) {
    Verdict verdict = guard.check(source, sql).await().indefinitely();
    if (verdict instanceof Verdict.Refused refused) {
      throw refused.failure().exception();
    }
    return (Verdict.Admitted) verdict;
  }

  private static Contestant.Entry noEntry(FailureException why, Usage usage) {
    return new Contestant.Entry(null, null, unlessOutage(why), false, List.of(), usage);
  }

  private EvalOutcome outcome(
      EvalQuestion question, Grade grade, Contestant.Entry entry, boolean kept, long millis) {
    return new EvalOutcome(
        EvalOutcome.FORMAT,
        setupOf(question),
        question.id(),
        grade,
        entry.sql(),
        entry.confidence(),
        entry.detail(),
        kept,
        question.sql() == null,
        entry.declined(),
        entry.usage(),
        millis);
  }

  private static ResultRows run(Source source, String sql) {
    Duration timeout = source.resumes() ? source.spec().timeout() : PATIENCE;
    return ResultRows.collect(source.execute(Query.once(sql, timeout, MOST_ROWS)))
        .await()
        .indefinitely();
  }

  /** Whether a failure says nothing about the question or the model's skill. */
  static boolean isOutage(Failure failure) {
    boolean badReply =
        List.of(ReplyReader.NONSENSE, Reply.cutOff().failure(), Reply.declined().failure())
            .contains(failure);
    return failure.errorType() == ErrorType.UNAVAILABLE
        || (failure.errorType() == ErrorType.MODEL && !badReply);
  }

  private static String unlessOutage(FailureException thrown) {
    if (isOutage(thrown.failure())) {
      throw thrown;
    }
    return thrown.failure().message();
  }

  private static long millisSince(long start) {
    return Duration.ofNanos(System.nanoTime() - start).toMillis();
  }
}
