package dev.countersign.eval;

import dev.countersign.base.Failure;
import dev.countersign.base.Json;
import dev.countersign.base.Sha256;
import dev.countersign.base.Workers;
import dev.countersign.model.Model;
import dev.countersign.model.ModelWrapper;
import dev.countersign.model.Prompt;
import dev.countersign.model.Reply;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps replies in files, one for each model and prompt, so that comparing settings costs only the
 * calls that differ.
 */
public final class CachedModel implements ModelWrapper {
  private static final Duration POLL = Duration.ofMillis(50);

  private final Model model;
  private final Path folder;
  private final Workers files = new Workers("reply-cache", 2);
  private final AtomicInteger hits = new AtomicInteger();

  /** A stored reply; its text is null if it was cut off. */
  @RegisterForReflection
  record Stored(int version, @Nullable String text, int promptTokens, int completionTokens) {}

  public CachedModel(Model model, Path folder) {
    this.model = model;
    this.folder = folder;
  }

  public int hits() {
    return hits.get();
  }

  @Override
  public Uni<Reply> chat(Prompt prompt) {
    return files
        .call(() -> folder.resolve(Sha256.hex(status().name() + "\n" + prompt) + ".json"))
        .chain(
            file ->
                files
                    .call(() -> read(file))
                    .chain(stored -> stored.isEmpty() ? ask(prompt, file) : replay(stored.get())));
  }

  private static Optional<Stored> read(Path file) throws IOException {
    return Files.exists(file)
        ? Optional.of(Json.read(Files.readString(file), Stored.class))
        : Optional.empty();
  }

  private Uni<Reply> replay(Stored stored) {
    hits.incrementAndGet();
    String text = stored.text();
    return text == null
        ? Uni.createFrom().failure(Reply.cutOff())
        : Uni.createFrom()
            .item(new Reply(text, List.of(), stored.promptTokens(), stored.completionTokens()));
  }

  /** A reply that ran to its limit is the dearest of all to ask for again. */
  private Uni<Reply> ask(Prompt prompt, Path file) {
    return model
        .chat(prompt)
        .call(
            reply ->
                files.run(
                    () ->
                        store(
                            file,
                            new Stored(
                                1, reply.text(), reply.promptTokens(), reply.completionTokens()))))
        .onFailure(thrown -> Failure.from(thrown).equals(Reply.cutOff().failure()))
        .call(() -> files.run(() -> store(file, new Stored(1, null, 0, 0))));
  }

  private void store(Path file, Stored reply) throws IOException {
    Path partial = Files.createTempFile(Files.createDirectories(folder), "reply", ".tmp");
    Files.writeString(partial, Json.write(reply));
    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /**
   * Blocks while a local model is prepared. Until then all have one name, under which they would
   * share their replies and grades.
   */
  @Override
  public Model.Status status() {
    while (model.status().state() == Model.State.PREPARING
        && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(POLL.toNanos());
    }
    return model.status();
  }

  @Override
  public Model model() {
    return model;
  }

  /** The model is left to its owner. */
  @Override
  public void close() {
    files.close();
  }
}
