package dev.countersign.eval;

import dev.countersign.thread.Confidence;
import dev.countersign.thread.Usage;
import io.quarkus.runtime.annotations.RegisterForReflection;
import org.jspecify.annotations.Nullable;

/**
 * One line of a results file.
 *
 * @param setup a hash of all that was measured, so that a resumed run does not mix setups
 * @param tablesKept whether selection kept every table that the right query reads
 * @param unanswerable whether the data cannot answer, so that only declining is correct
 * @param declined whether the model answered in words
 */
@RegisterForReflection
public record EvalOutcome(
    int version,
    String setup,
    String id,
    Grade grade,
    @Nullable String sql,
    @Nullable Confidence confidence,
    @Nullable String detail,
    boolean tablesKept,
    boolean unanswerable,
    boolean declined,
    Usage usage,
    long millis) {
  static final int FORMAT = 1;

  /** How a question went. */
  @RegisterForReflection
  public enum Grade {
    CORRECT,
    WRONG,
    /** No SQL was proposed, or it failed when it ran. */
    INVALID,
    /** The question's own SQL did not run, so it does not count. */
    SKIPPED
  }

  boolean correct() {
    return grade == Grade.CORRECT;
  }
}
