package dev.countersign.eval;

import static java.util.function.Predicate.not;

import dev.countersign.thread.Confidence;
import dev.countersign.thread.Usage;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A run's figures, with 95% intervals. */
public final class EvalReport {
  private static final double Z = 1.96;

  private EvalReport() {}

  public static String of(List<EvalOutcome> all) {
    List<EvalOutcome> graded = graded(all);
    if (graded.isEmpty()) {
      return "No question could be graded: the SQL of each was refused or failed. The results file says why.\n";
    }
    StringBuilder text = new StringBuilder();
    line(
        text,
        "Questions",
        graded.size()
            + (all.size() > graded.size()
                ? " (and " + (all.size() - graded.size()) + " skipped: their own SQL did not run)"
                : ""));
    List<EvalOutcome> answerable = graded.stream().filter(not(EvalOutcome::unanswerable)).toList();
    List<EvalOutcome> unanswerable = graded.stream().filter(EvalOutcome::unanswerable).toList();
    if (!answerable.isEmpty()) {
      accuracy(text, answerable);
    }
    if (!unanswerable.isEmpty()) {
      line(text, "Unanswerable declined", share(unanswerable, EvalOutcome::declined));
    }
    Usage usage = graded.stream().map(EvalOutcome::usage).reduce(Usage.NONE, Usage::plus);
    double count = graded.size();
    line(
        text,
        "Model calls",
        String.format(Locale.ROOT, "%.2f a question", usage.modelCalls() / count));
    line(
        text,
        "Tokens",
        String.format(
            Locale.ROOT,
            "%.0f in and %.0f out a question",
            usage.promptTokens() / count,
            usage.completionTokens() / count));
    long[] millis = graded.stream().mapToLong(EvalOutcome::millis).sorted().toArray();
    line(
        text,
        "Latency",
        String.format(
            Locale.ROOT,
            "median %d ms, 95th percentile %d ms",
            millis[millis.length / 2],
            millis[(int) Math.ceil(0.95 * count) - 1]));
    return text.toString();
  }

  /**
   * The difference on the questions that both runs graded, which is far tighter than two separate
   * intervals.
   */
  public static String against(List<EvalOutcome> these, Map<String, EvalOutcome> others) {
    int[] differences =
        graded(these).stream()
            .flatMap(
                mine ->
                    graded(Stream.ofNullable(others.get(mine.id())).toList()).stream()
                        .map(other -> Boolean.compare(mine.correct(), other.correct())))
            .mapToInt(Integer::signum)
            .toArray();
    if (differences.length == 0) {
      return "The other run has none of these questions.\n";
    }
    long won = Arrays.stream(differences).filter(difference -> difference > 0).count();
    long lost = Arrays.stream(differences).filter(difference -> difference < 0).count();
    double count = differences.length;
    double mean = (won - lost) / count;
    double margin = Z * Math.sqrt(((won + lost) / count - mean * mean) / count);
    StringBuilder text = new StringBuilder();
    line(
        text,
        "Against the other run",
        String.format(
            Locale.ROOT,
            "%+.1f points (%+.1f to %+.1f): %d won and %d lost of %d",
            100 * mean,
            100 * (mean - margin),
            100 * (mean + margin),
            won,
            lost,
            differences.length));
    return text.toString();
  }

  private static void accuracy(StringBuilder text, List<EvalOutcome> answerable) {
    line(text, "Execution accuracy", share(answerable, EvalOutcome::correct));
    for (Confidence level : Confidence.values()) {
      List<EvalOutcome> claimed =
          answerable.stream().filter(outcome -> outcome.confidence() == level).toList();
      if (!claimed.isEmpty()) {
        line(
            text,
            "  " + level.name().toLowerCase(Locale.ROOT) + " confidence",
            share(claimed, EvalOutcome::correct));
      }
    }
    line(
        text,
        "Valid SQL",
        share(answerable, outcome -> outcome.grade() != EvalOutcome.Grade.INVALID));
    line(text, "Needed tables kept", share(answerable, EvalOutcome::tablesKept));
    line(text, "Answerable declined", share(answerable, EvalOutcome::declined));
  }

  /** With Wilson's interval. */
  private static String share(List<EvalOutcome> outcomes, Predicate<EvalOutcome> counts) {
    double total = outcomes.size();
    long hits = outcomes.stream().filter(counts).count();
    double centre = (hits + Z * Z / 2) / (total + Z * Z);
    double margin = Z * Math.sqrt(hits * (total - hits) / total + Z * Z / 4) / (total + Z * Z);
    return String.format(
        Locale.ROOT,
        "%.1f%% (%.1f to %.1f): %d of %d",
        100 * hits / total,
        100 * Math.max(0, centre - margin),
        100 * (centre + margin),
        hits,
        outcomes.size());
  }

  private static List<EvalOutcome> graded(List<EvalOutcome> outcomes) {
    return outcomes.stream()
        .filter(outcome -> outcome.grade() != EvalOutcome.Grade.SKIPPED)
        .toList();
  }

  private static void line(StringBuilder text, String label, String value) {
    text.append(String.format(Locale.ROOT, "%-23s%s\n", label, value));
  }
}
