package dev.countersign.sql.notes;

import dev.countersign.source.ReviewNote;
import dev.countersign.sql.Behavior;
import dev.countersign.sql.Dialect;
import dev.countersign.sql.bind.BoundQuery;
import dev.countersign.sql.lineage.Lineage;
import dev.countersign.sql.outline.Outline;
import dev.countersign.sql.tree.Expr;
import dev.countersign.sql.tree.Expr.Operator;
import dev.countersign.sql.tree.QueryNode;
import dev.countersign.sql.tree.SqlName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds SQL that runs but often answers another question than was meant. */
public final class ReviewNotes {
  private static final int MOST_NOTES = 20;
  private static final int MOST_JOINS = 30;

  private final BoundQuery query;
  private final Dialect dialect;
  private final Set<ReviewNote> notes = new LinkedHashSet<>();

  private ReviewNotes(BoundQuery query, Dialect dialect) {
    this.query = query;
    this.dialect = dialect;
  }

  public static List<ReviewNote> of(
      BoundQuery query, Outline outline, Lineage lineage, Dialect dialect) {
    ReviewNotes review = new ReviewNotes(query, dialect);
    review.notes.addAll(SensitiveColumns.notes(lineage));
    review.notes.addAll(Filters.notes(outline));
    review.notes.addAll(Contradictions.notes(outline));
    for (BoundQuery.Block block : query.blocks()) {
      if (!block.pairings().isEmpty() && block.pairings().size() <= MOST_JOINS) {
        review.notes.addAll(new FanOut(query, block, outline.schema()).notes());
        review.notes.addAll(UnlinkedJoins.notes(query, block));
      }
    }
    query.expressions().forEach(review::expression);
    query.frames().forEach(review::limit);
    review.notes.addAll(LargeScan.notes(query));
    review.notes.addAll(Misreadings.notes(outline, dialect, query.tables()));
    return review.notes.stream().limit(MOST_NOTES).toList();
  }

  private void expression(Expr expression) {
    if (expression instanceof Expr.Op op) {
      if (op.operator() == Operator.NOT
          && op.operands().get(0) instanceof Expr.Op in
          && in.operator() == Operator.IN) {
        in.operands().stream().skip(1).forEach(this::notIn);
      } else if (op.operator() == Operator.DIVIDE
          && dialect.has(Behavior.INTEGER_DIVISION)
          && WholeNumbers.isWhole(query, op)) {
        add(
            "integer_division",
            "Dividing "
                + describe(op.operands().get(0))
                + " by "
                + describe(op.operands().get(1))
                + " drops the fraction, as both are integers. Multiply by 1.0 first to keep it.");
      }
    }
  }

  private void notIn(Expr candidate) {
    if (candidate.equals(Expr.Literal.NULL)) {
      add("not_in_nullable", "NOT IN is never true here, as its list holds NULL.");
    } else if (candidate instanceof Expr.Subquery subquery) {
      Selects.branches(subquery.query()).forEach(this::notIn);
    }
  }

  private void notIn(QueryNode.Select select) {
    if (select.items().size() != 1) {
      return;
    }
    Expr value = select.items().get(0).value();
    if (value.equals(Expr.Literal.NULL)) {
      notIn(value);
    }
    query
        .origin(value)
        .filter(origin -> origin.column().nullable())
        .filter(origin -> !origin.table().primaryKey().contains(origin.column().name()))
        .filter(origin -> !filtersNulls(select, value))
        .ifPresent(
            origin ->
                add(
                    "not_in_nullable",
                    "NOT IN finds no rows if any "
                        + origin.table().name()
                        + "."
                        + origin.column().name()
                        + " is NULL, which the schema allows. NOT EXISTS has no such trap."));
  }

  /** IS NOT NULL, or any comparison of the column, lets no NULL through. */
  private boolean filtersNulls(QueryNode.Select select, Expr value) {
    Optional<BoundQuery.Use> column = query.use(value);
    for (Expr condition : query.block(select).conditions()) {
      if (condition instanceof Expr.Op op) {
        Expr.Op test =
            op.operator() == Operator.NOT && op.operands().get(0) instanceof Expr.Op negated
                ? negated
                : op;
        boolean rejectsNull =
            test.operator().compares()
                || (op.operator() == Operator.NOT && test.operator() == Operator.IS_NULL);
        if (rejectsNull && test.operands().stream().map(query::use).anyMatch(column::equals)) {
          return true;
        }
      }
    }
    return false;
  }

  private void limit(QueryNode.Framed frame) {
    if (!frame.bounds().isEmpty()
        && !isOrdered(frame)
        && !Selects.yieldsOneRow(frame.body())
        && query.expressions().stream()
            .noneMatch(expression -> testsExistence(expression, frame))) {
      add(
          "limit_without_order",
          "LIMIT with no ORDER BY keeps arbitrary rows, which may differ from run to run.");
    }
  }

  private static boolean isOrdered(QueryNode node) {
    return node instanceof QueryNode.Framed frame
        && (!frame.orderBy().isEmpty() || isOrdered(frame.body()));
  }

  private static boolean testsExistence(Expr expression, QueryNode frame) {
    return expression instanceof Expr.Op op
        && op.operator() == Operator.EXISTS
        && op.operands().equals(List.of(new Expr.Subquery(frame)));
  }

  private static String describe(Expr value) {
    if (value instanceof Expr.Ref ref) {
      return SqlName.join(ref.parts());
    } else if (value instanceof Expr.Literal literal) {
      return literal.value();
    }
    return value instanceof Expr.Call call ? call.simpleName() + "(…)" : "an expression";
  }

  private void add(String kind, String message) {
    notes.add(new ReviewNote(kind, message));
  }
}
