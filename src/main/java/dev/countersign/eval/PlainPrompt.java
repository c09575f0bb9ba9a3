package dev.countersign.eval;

import static java.util.Objects.requireNonNull;

import dev.countersign.drafting.Brief;
import dev.countersign.drafting.prompt.PromptFile;
import dev.countersign.drafting.prompt.ReplyReader;
import dev.countersign.drafting.prompt.SchemaText;
import dev.countersign.model.Message;
import dev.countersign.model.Model;
import dev.countersign.model.Prompt;
import dev.countersign.model.Reply;
import dev.countersign.source.Schema;
import dev.countersign.source.Source;
import dev.countersign.sql.Dialect;
import dev.countersign.sql.guard.Guard;
import dev.countersign.sql.guard.Verdict;
import dev.countersign.thread.Usage;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The baseline: the whole schema with its keys, the conversation, and one greedy reply. */
record PlainPrompt(Model model, Guard guard, int replyTokens) implements Contestant {
  @Override
  public Uni<Entry> answer(Brief brief) {
    return guard
        .visibleSchema(brief.source())
        .chain(
            schema ->
                model
                    .chat(prompt(brief, schema))
                    .chain(reply -> check(brief.source(), schema, reply)));
  }

  private Prompt prompt(Brief brief, Schema schema) {
    Dialect dialect = brief.source().dialect();
    String tables = new SchemaText(dialect, schema).of(schema.tables());
    String before =
        PromptFile.fill("plain", Map.of("dialect", dialect.title(), "tables", tables)) + "\n\n";
    List<Message> messages = new ArrayList<>();
    for (Brief.Turn turn : brief.history()) {
      messages.add(Message.user(before + "Question: " + turn.question()));
      messages.add(Message.assistant(requireNonNull(turn.sql())));
      before = "";
    }
    messages.add(Message.user(before + "Question: " + brief.question()));
    return Prompt.of(messages, replyTokens).withSampling(0, 0);
  }

  private Uni<Entry> check(Source source, Schema schema, Reply reply) {
    List<String> shown = schema.tables().stream().map(schema::nameOf).toList();
    Usage usage = ReplyReader.usage(reply);
    String sql = ReplyReader.read(reply.text()).map(ReplyReader.Reading::sql).orElse(reply.text());
    return guard
        .check(source, sql)
        .map(
            verdict ->
                verdict instanceof Verdict.Refused refused
                    ? new Entry(
                        null,
                        null,
                        refused.failure().message() + " In: " + sql,
                        false,
                        shown,
                        usage)
                    : new Entry(sql, null, null, false, shown, usage));
  }
}
