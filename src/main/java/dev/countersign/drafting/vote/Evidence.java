package dev.countersign.drafting.vote;

import dev.countersign.thread.Candidate;
import dev.countersign.thread.Confidence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known for and against the winning candidate, and the confidence that follows.
 *
 * @param agreeing the drafts that gave the winner's SQL or its result
 * @param drafts all of them, the refused ones too
 * @param basis what the results were compared on; null if they were not
 */
record Evidence(
    Candidate winner, int agreeing, int drafts, @Nullable String basis, List<String> doubts) {
  private static final double NEARLY_ALL = 0.75;
  private static final List<Confidence> FALLING =
      List.of(Confidence.HIGH, Confidence.MEDIUM, Confidence.LOW);

  /** The model's own claim can lower this, and never raises it. */
  Confidence confidence() {
    int level = Math.min(FALLING.indexOf(fromAgreement()) + doubts.size(), FALLING.size() - 1);
    Confidence claim = winner.draft().confidence();
    return FALLING.get(claim == null ? level : Math.max(level, FALLING.indexOf(claim)));
  }

  private Confidence fromAgreement() {
    // However simple a lone draft is, it may rest on a misread word or a guessed value.
    if (drafts == 1) {
      return Confidence.MEDIUM;
    }
    return agreeing >= NEARLY_ALL * drafts
        ? Confidence.HIGH
        : agreeing > 1 ? Confidence.MEDIUM : Confidence.LOW;
  }

  String sentence() {
    String agreement;
    if (drafts == 1) {
      agreement =
          winner.tablesUsed().size() <= 1
              ? "A single draft, with no join to get wrong."
              : "A single draft, over several tables.";
    } else if (agreeing == 1) {
      agreement =
          "No other of the "
              + drafts
              + " drafts agrees with this one"
              + (basis == null ? "." : " on " + basis + ".");
    } else {
      agreement =
          agreeing
              + " of "
              + drafts
              + " drafts "
              + (basis == null ? "are the same query." : "give the same result on " + basis + ".");
    }
    return doubts.isEmpty() ? agreement : agreement + " It " + String.join(", and ", doubts) + ".";
  }
}
