package dev.countersign.sql.notes;

import dev.countersign.source.ReviewNote;
import dev.countersign.sql.outline.Field;
import dev.countersign.sql.outline.Outline;
import dev.countersign.sql.outline.Relation;
import dev.countersign.sql.outline.Rows;
import dev.countersign.sql.outline.Term;
import dev.countersign.sql.outline.ValueType;
import dev.countersign.sql.tree.Refusals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds filters that no row can pass, whatever the tables hold. */
record Contradictions(Outline outline) {
  private static final String KIND = "contradiction";

  /** Few enough digits for a double to keep them apart. */
  private static final Pattern PLAIN_NUMBER = Pattern.compile("\\d{1,9}(\\.\\d{1,6})?");

  /** The numbers that a condition lets through, with both ends. */
  private record Range(Term condition, double least, double most) {}

  private record Spelling(Term condition, String folded) {}

  static List<ReviewNote> notes(Outline outline) {
    Contradictions finder = new Contradictions(outline);
    return outline.selects().stream()
        .flatMap(
            select ->
                Stream.of(finder.ranges(select), finder.texts(select), finder.missingMatch(select)))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<ReviewNote> ranges(Rows.Select select) {
    Map<Field, List<Range>> seen = new HashMap<>();
    for (Term filter : select.filters()) {
      Field field = tested(filter, ValueType.NUMBER).orElse(null);
      Range range = range(filter).orElse(null);
      if (field != null && range != null) {
        List<Range> earlier = seen.computeIfAbsent(field, key -> new ArrayList<>());
        for (Range other : earlier) {
          if (Math.max(range.least, other.least) > Math.min(range.most, other.most)) {
            return Optional.of(both(other.condition, filter));
          }
        }
        earlier.add(range);
      }
    }
    return Optional.empty();
  }

  private static Optional<Range> range(Term filter) {
    if (!(filter instanceof Term.Operation test
        && test.parts().size() == 2
        && test.parts().get(1) instanceof Term.Value value
        && value.kind() == Term.Value.Kind.NUMBER
        && PLAIN_NUMBER.matcher(value.text()).matches())) {
      return Optional.empty();
    }
    double number = Double.parseDouble(value.text());
    return Optional.ofNullable(
        switch (test.operator()) {
          case "=" -> new Range(filter, number, number);
          case "<" -> new Range(filter, -Double.MAX_VALUE, Math.nextDown(number));
          case "<=" -> new Range(filter, -Double.MAX_VALUE, number);
          case ">" -> new Range(filter, Math.nextUp(number), Double.MAX_VALUE);
          case ">=" -> new Range(filter, number, Double.MAX_VALUE);
          default -> null;
        });
  }

  /** A collation may overlook case, accents and punctuation, so only other differences count. */
  private Optional<ReviewNote> texts(Rows.Select select) {
    Map<Field, Spelling> seen = new HashMap<>();
    for (Term filter : select.filters()) {
      Field field = tested(filter, ValueType.TEXT).orElse(null);
      String text = filter.is("=") ? outline.text(filter.parts().get(1)).orElse(null) : null;
      if (field != null && text != null && text.matches("\\p{ASCII}*")) {
        String folded = text.replaceAll("\\P{Alnum}", "").toLowerCase(Locale.ROOT);
        Spelling first = seen.computeIfAbsent(field, key -> new Spelling(filter, folded));
        if (!first.folded.equals(folded)) {
          return Optional.of(both(first.condition, filter));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Field> tested(Term filter, ValueType type) {
    return filter.parts().stream()
        .findFirst()
        .flatMap(outline::field)
        .filter(field -> ValueType.named(field.type()) == type);
  }

  private ReviewNote both(Term one, Term other) {
    return new ReviewNote(
        KIND,
        "No row can pass both %s and %s. For what has a row of each kind, write a query for each and join them with INTERSECT; for either kind, write OR."
            .formatted(quote(one), quote(other)));
  }

  /** The test for "has none", after a join that has already dropped those. */
  private Optional<ReviewNote> missingMatch(Rows.Select select) {
    if (select.from().size() < 2
        || select.from().stream().anyMatch(join -> join.kind() != Rows.Join.Kind.INNER)) {
      return Optional.empty();
    }
    return select.filters().stream()
        .filter(filter -> filter.is("IS NULL"))
        .filter(
            filter ->
                outline
                    .field(filter.parts().get(0))
                    .filter(field -> isNeverNull(select, field))
                    .isPresent())
        .findFirst()
        .map(
            filter ->
                new ReviewNote(
                    KIND,
                    "No row passes %s, since JOIN keeps only rows that have a match. Write LEFT JOIN to find those with none."
                        .formatted(quote(filter))));
  }

  /** MySQL takes a zero date for NULL, even in a column that allows none. */
  private boolean isNeverNull(Rows.Select select, Field field) {
    Relation relation = field.relation();
    return relation != null
        && relation.table() != null
        && field.column() != null
        && (!field.column().nullable()
            || relation.table().primaryKey().contains(field.column().name()))
        && !ValueType.named(field.type()).isTime()
        && select.from().stream().map(outline::relation).anyMatch(relation::equals);
  }

  private String quote(Term term) {
    return Refusals.shorten(outline.source(term.span()));
  }
}
