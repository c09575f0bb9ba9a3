package dev.countersign.drafting;

import dev.countersign.base.ErrorType;
import dev.countersign.base.Failure;
import dev.countersign.source.ReviewNote;
import dev.countersign.thread.Candidate;
import dev.countersign.thread.Draft;
import dev.countersign.thread.Fault;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The review notes that prove a draft wrong, where the others only raise a doubt. */
public final class Mistakes {
  private static final Set<String> PROOFS =
      Set.of("fan_out", "null_comparison", "unknown_value", "contradiction");

  private Mistakes() {}

  /** What the model is told of its draft, if a note proves it wrong. */
  public static Optional<Fault> in(Candidate candidate) {
    String proofs =
        candidate.reviewNotes().stream()
            .filter(note -> PROOFS.contains(note.kind()))
            .map(ReviewNote::message)
            .collect(Collectors.joining(" "));
    return proofs.isEmpty() || candidate.draft().origin() != Draft.Origin.MODEL
        ? Optional.empty()
        : Optional.of(new Fault(candidate.draft(), Failure.of(ErrorType.SCHEMA, proofs)));
  }

  /** A fault for each candidate if all are proved wrong, and else none. */
  public static List<Fault> inAll(List<Candidate> candidates) {
    List<Fault> faults = candidates.stream().flatMap(candidate -> in(candidate).stream()).toList();
    return faults.size() == candidates.size() ? faults : List.of();
  }

  /** Those that are not proved wrong, or all if none is left: the approver then sees the note. */
  public static List<Candidate> leftOut(List<Candidate> candidates) {
    List<Candidate> sound =
        candidates.stream().filter(candidate -> in(candidate).isEmpty()).toList();
    return sound.isEmpty() ? candidates : sound;
  }
}
