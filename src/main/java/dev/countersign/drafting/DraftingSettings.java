package dev.countersign.drafting;

import dev.countersign.base.Settings;
import java.time.ZoneId;

/**
 * The settings under {@code drafting}.
 *
 * @param schemaTokens the budget for the tables in a prompt
 * @param historyTokens the budget for a conversation's earlier turns
 * @param mend whether slips that the schema alone can correct are corrected without the model
 * @param vote whether candidates are ranked by their results
 * @param checks whether the model is asked to settle a tied vote
 * @param summary whether a result gets an answer in words
 */
public record DraftingSettings(
    int candidates,
    PromptStyle style,
    int schemaTokens,
    int historyTokens,
    int replyTokens,
    boolean mend,
    boolean vote,
    boolean checks,
    boolean summary,
    Probe probe,
    ZoneId timeZone) {

  /** The small model that runs in this process gets other defaults. */
  public static DraftingSettings read(Settings root, boolean localModel) {
    Settings drafting = root.under("drafting");
    PromptStyle style = drafting.choice("style", localModel ? PromptStyle.SMALL : PromptStyle.FULL);
    boolean small = style == PromptStyle.SMALL;
    boolean checks = drafting.flag("checks", false);
    return new DraftingSettings(
        drafting.integer("candidates", localModel ? 1 : 3, 1, 16),
        style,
        drafting.integer("schema-tokens", small ? 1500 : 4000, 200, 200_000),
        drafting.integer("history-tokens", small ? 500 : 1500, 0, 100_000),
        drafting.integer("reply-tokens", small ? 256 : 4096, 32, 100_000),
        drafting.flag("mend", small),
        // A small model's wrong drafts often agree on their rows, so its vote gains nothing.
        drafting.flag("vote", !small || checks),
        checks,
        drafting.flag("summary", true),
        Probe.read(drafting),
        drafting.zone("time-zone"));
  }
}
