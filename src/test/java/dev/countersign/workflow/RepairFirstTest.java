package dev.countersign.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.countersign.source.ReviewNote;
import dev.countersign.testing.ScriptedModel;
import dev.countersign.thread.Candidate;
import dev.countersign.thread.Confidence;
import dev.countersign.thread.Fact;
import org.junit.jupiter.api.Test;

/** What a note proves wrong goes back to the model before a person sees it. */
class RepairFirstTest extends WithRig {
  private static final String WRONG = "SELECT count(*) FROM orders WHERE city = NULL";
  private static final String RIGHT = "SELECT count(*) FROM orders WHERE city IS NULL";

  private Fact.Proposed proposal(String id) {
    return rig.settled(id).review().current().proposal();
  }

  @Test
  void theRepairIsProposedAndTheMistakeIsNoFallback() {
    assertThat(proposal(rig.drafting(WRONG, RIGHT).start().ask()).candidates())
        .map(Candidate::sql)
        .containsExactly(RIGHT);
    assertThat(rig.model.lastPromptText()).contains("Write IS NULL");
  }

  @Test
  void aFilterThatNoRowCanPassGoesBackToo() {
    String never = "SELECT city FROM orders WHERE total < 6 AND total > 10";
    assertThat(proposal(rig.drafting(never, RIGHT).start().ask()).first().sql()).isEqualTo(RIGHT);
    assertThat(rig.model.lastPromptText()).contains("both total < 6 and total > 10");
  }

  @Test
  void soDoesASearchForMissingMatchesAfterAnInnerJoin() {
    rig.alter("CREATE TABLE parcels (order_id INTEGER NOT NULL, weight REAL)");
    String never = "SELECT city FROM orders JOIN parcels ON order_id = id WHERE order_id IS NULL";
    assertThat(proposal(rig.drafting(never, RIGHT).start().ask()).first().sql()).isEqualTo(RIGHT);
    assertThat(rig.model.lastPromptText()).contains("Write LEFT JOIN");
  }

  @Test
  void aMistakeThatStaysIsProposedWithItsNoteAfterOneTry() {
    Fact.Proposed proposal = proposal(rig.drafting(WRONG).start().ask());

    assertThat(proposal.first().reviewNotes())
        .map(ReviewNote::kind)
        .containsExactly("null_comparison");
    assertThat(proposal.confidence()).isEqualTo(Confidence.LOW);
    assertThat(rig.model.prompts()).hasSize(2);
  }

  @Test
  void aRepairThatFailsLosesNothing() {
    rig.model = ScriptedModel.saying(ScriptedModel.draft(WRONG), "Sorry.");
    assertThat(proposal(rig.start().ask()).first().sql()).isEqualTo(WRONG);
  }

  @Test
  void aPersonsSqlIsLeftAsItIs() {
    assertThat(proposal(rig.start().submit(WRONG)).first().sql()).isEqualTo(WRONG);
    assertThat(rig.model.prompts()).isEmpty();
  }

  @Test
  void aFollowUpSeesTheLastRowsOfALongResult() {
    rig.set("sources.shop.share-rows", "true")
        .start()
        .approve(rig.ask(new Question("Count", null, "talk", null, null, Rig.numbers(14))));
    rig.settled(rig.ask(new Question("Why the last one?", null, "talk", null, null, null)));

    assertThat(rig.model.lastPromptText())
        .contains("\"row 5\"]\n…\n[10,", "row 14", "(10 of 14 rows)");
  }
}
