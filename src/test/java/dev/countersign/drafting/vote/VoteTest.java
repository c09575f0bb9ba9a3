package dev.countersign.drafting.vote;

import static dev.countersign.drafting.Bookshop.proposed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.countersign.drafting.Brief;
import dev.countersign.drafting.Drafted;
import dev.countersign.drafting.WithBookshop;
import dev.countersign.source.Source;
import dev.countersign.source.sqlite.SqliteDialect;
import dev.countersign.sql.Dialect;
import dev.countersign.testing.ScriptedModel;
import dev.countersign.thread.Confidence;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class VoteTest extends WithBookshop {
  private static final String ABOVE = "SELECT title FROM books WHERE price > 20";
  private static final String FROM = "SELECT title FROM books WHERE price >= 20";
  private static final String FROM_AGAIN =
      "SELECT b.title AS t FROM books b WHERE NOT (b.price < 20)";

  private Drafted vote(Source source, String... drafts) {
    ScriptedModel model =
        ScriptedModel.saying(
            Arrays.stream(drafts).map(ScriptedModel::draft).toArray(String[]::new));
    return shop.draft(
        model, Brief.of(source, "Which?"), "candidates=" + drafts.length, "checks=false");
  }

  @ParameterizedTest
  @FieldSource("dev.countersign.testing.Dialects#ALL")
  void aRehearsalTellsBoundsApartAndReadsNoRow(Dialect dialect) {
    Drafted drafted =
        vote(
            dialect == SqliteDialect.SQLITE ? shop.source() : shop.speaking(dialect),
            ABOVE,
            FROM,
            FROM_AGAIN);

    assertThat(proposed(drafted)).containsExactly(FROM, FROM_AGAIN, ABOVE);
    assertThat(drafted.ranking().evidence())
        .isEqualTo(
            "2 of 3 drafts give the same result on made-up rows. Where this one says"
                + " “Keep those whose price is at least 20”, another says"
                + " “Keep those whose price is more than 20”.");
    assertThat(drafted.ranking().confidence()).isEqualTo(Confidence.MEDIUM);
    assertThat(shop.reads).isEmpty();
  }

  @Test
  void madeUpRowsRespectKeysAndHoldTheLiterals() {
    String repeats =
        "SELECT a.author_id FROM authors a JOIN books b ON b.author_id = a.author_id WHERE b.genre = 'Saga'";
    String once =
        "SELECT author_id FROM authors WHERE author_id IN (SELECT author_id FROM books WHERE genre = 'Saga')";
    String byKeys =
        "SELECT DISTINCT author_id FROM books WHERE genre = 'Saga' AND author_id IS NOT NULL";

    assertThat(proposed(vote(shop.source(), repeats, once, byKeys)))
        .containsExactly(once, byKeys, repeats);
  }

  @Test
  void aCandidateThatCannotBeRehearsedKeepsItsPlace() {
    String elsewhere =
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT MAX(i) FROM n";

    assertThat(proposed(vote(shop.source(), elsewhere, FROM, FROM_AGAIN)))
        .containsExactly(elsewhere, FROM, FROM_AGAIN);
  }

  @Test
  void realRowsOutvoteAFilterThatFindsNothing() {
    String nothing = "SELECT title FROM books WHERE price > 999";

    Drafted drafted = vote(shop.source("probe=true"), nothing, nothing, FROM);

    assertThat(proposed(drafted)).containsExactly(FROM, nothing);
    assertThat(shop.reads).containsExactlyInAnyOrder(nothing, FROM);
  }

  @Test
  void aCandidateThatFailsOnRealRowsIsNotProposed() {
    String failing = "SELECT json_extract(title, '$.a') FROM books";

    assertThat(proposed(vote(shop.source("probe=true"), failing, failing, FROM)))
        .containsExactly(FROM);
  }

  @Test
  void confidenceFollowsAgreementWhateverTheModelClaims() {
    assertThat(vote(shop.source(), FROM, FROM_AGAIN, FROM).ranking().confidence())
        .isEqualTo(Confidence.HIGH);
    assertThat(vote(shop.source(), FROM, ABOVE, "SELECT genre FROM books").ranking().confidence())
        .isEqualTo(Confidence.LOW);
    assertThat(vote(shop.source(), "SELECT genre FROM books").ranking().confidence())
        .as("a lone draft")
        .isEqualTo(Confidence.MEDIUM);
  }

  @ParameterizedTest
  @CsvSource({"checks=false, MEDIUM, 0", "vote=true, HIGH, 2", "checks=true, HIGH, 2"})
  void theSmallStyleVotesOnlyWhenAskedTo(String setting, Confidence confidence, int reads) {
    Drafted drafted =
        shop.draft(
            ScriptedModel.saying(FROM, FROM_AGAIN, FROM),
            Brief.of(shop.source("probe=true"), "Which?"),
            "style=small",
            "candidates=3",
            setting);

    assertThat(drafted.ranking().confidence()).isEqualTo(confidence);
    assertThat(shop.reads).hasSize(reads);
  }

  @Test
  void writtenChecksSettleATieAndSeeNoRow() {
    ScriptedModel model =
        ScriptedModel.saying(
            ABOVE, FROM, "{\"checks\": [{\"check\": \"20 itself counts\", \"passed_by\": [2]}]}");

    Drafted drafted =
        shop.draft(
            model,
            Brief.of(shop.source("probe=true"), "Which cost 20 or more?"),
            "candidates=2",
            "checks=true");

    assertThat(proposed(drafted)).containsExactly(FROM, ABOVE);
    assertThat(drafted.usage().modelCalls()).isEqualTo(3);
    assertThat(model.lastPromptText())
        .contains("Query 1: " + ABOVE, "price REAL")
        .doesNotContain("Rivers");
  }

  @Test
  void resultsCompareByContentAlone() {
    ResultRows rows =
        new ResultRows(List.of(List.of("1", "2"), List.of("2", "3"), List.of("3", "1")), false);
    ResultRows swapped =
        new ResultRows(List.of(List.of("1", "3"), List.of("2", "1"), List.of("3", "2")), false);
    ResultRows paired =
        new ResultRows(List.of(List.of("1", "1"), List.of("2", "2"), List.of("3", "3")), false);

    assertThat(rows.sameAs(swapped, false)).isTrue();
    assertThat(rows.sameAs(swapped, true)).isFalse();
    assertThat(rows.sameAs(paired, false)).isFalse();
    assertThat(ResultRows.cell(0.1 + 0.2, false)).isEqualTo(ResultRows.cell("0.30", true));
    assertThat(ResultRows.cell(123_456_789_012L, false))
        .isNotEqualTo(ResultRows.cell(123_456_789_013L, false));
    assertThat(ResultRows.cell(null, false)).isNotEqualTo(ResultRows.cell("null", false));
  }
}
