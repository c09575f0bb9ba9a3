package dev.countersign.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.countersign.drafting.WithBookshop;
import dev.countersign.model.Reply;
import dev.countersign.source.Source;
import dev.countersign.testing.ScriptedModel;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraderTest extends WithBookshop {
  @Test
  void aModelThatDeclinesGetsAGradeAndTheRunGoesOn() {
    Source source = shop.source();
    Contestant contestant =
        Contestant.pipeline(
            shop.pipeline(ScriptedModel.failing(Reply.declined().failure().message()), source), 0);
    EvalQuestion question =
        new EvalQuestion("1", "", "How many?", "SELECT COUNT(*) FROM sales", List.of());
    assertThat(new Grader(contestant, shop.guard, "").grade(source, question).grade())
        .isEqualTo(EvalOutcome.Grade.INVALID);
  }

  @ParameterizedTest
  @CsvSource({"How many sales?, true", "Which log level has most messages?, false"})
  void selectionIsGradedEvenIfTheReplyIsNonsense(String question, boolean kept)
      throws SQLException {
    shop.change(
        IntStream.range(0, 60)
            .mapToObj(i -> "CREATE TABLE log_" + i + " (level TEXT, message TEXT)")
            .collect(Collectors.joining(";", "BEGIN;", ";COMMIT")));
    Source source = shop.source();
    Contestant contestant =
        Contestant.pipeline(
            shop.pipeline(ScriptedModel.saying("Turtles."), source, "schema-tokens=200"), 0);

    EvalOutcome outcome =
        new Grader(contestant, shop.guard, "")
            .grade(
                source,
                new EvalQuestion("1", "", question, "SELECT COUNT(*) FROM sales", List.of()));

    assertThat(outcome.grade()).isEqualTo(EvalOutcome.Grade.INVALID);
    assertThat(outcome.tablesKept()).isEqualTo(kept);
  }
}
