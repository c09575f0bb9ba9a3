package dev.countersign.drafting.pipeline;

import dev.countersign.drafting.Brief;
import dev.countersign.drafting.DraftingSettings;
import dev.countersign.drafting.PromptStyle;
import dev.countersign.drafting.catalog.SourceCatalog;
import dev.countersign.drafting.catalog.SourceCatalogs;
import dev.countersign.drafting.prompt.Grounding;
import dev.countersign.drafting.select.DateRanges;
import dev.countersign.drafting.select.DefinitionFinder;
import dev.countersign.drafting.select.SchemaSelector;
import dev.countersign.drafting.select.StoredValues;
import dev.countersign.drafting.select.TableFocus;
import dev.countersign.drafting.select.ValueMatcher;
import dev.countersign.source.Source;
import dev.countersign.source.Table;
import dev.countersign.thread.Selection;
import dev.countersign.verified.VerifiedQueries;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Gathers what a prompt says of the database: tables, notes, stored values and verified examples.
 */
record Grounder(
    DraftingSettings settings,
    SourceCatalogs catalogs,
    StoredValues stored,
    DateRanges dates,
    DefinitionFinder definitions,
    VerifiedQueries verified) {
  Uni<Selection> select(Brief brief) {
    return catalogs
        .of(brief.source())
        .chain(
            catalog ->
                definitions.find(catalog, brief).chain(found -> select(brief, catalog, found)));
  }

  private Uni<Selection> select(
      Brief brief, SourceCatalog catalog, List<Selection.Definition> found) {
    SchemaSelector selector = new SchemaSelector(settings.schemaTokens(), found);
    List<Integer> ranked = selector.rank(catalog, brief);
    return stored
        .of(brief.source(), catalog, ranked.stream().map(catalog::table).toList())
        .map(
            values ->
                selector.select(
                    catalog, brief, ranked, ValueMatcher.match(brief.wording(), values)));
  }

  Uni<Grounding> ground(Brief brief, Selection selection) {
    return catalogs
        .of(brief.source())
        .chain(
            catalog ->
                Uni.combine()
                    .all()
                    .unis(
                        tables(brief.source(), catalog, selection),
                        notes(brief, catalog, selection),
                        examples(brief, selection))
                    .with(
                        (tables, notes, examples) ->
                            new Grounding(
                                tables,
                                focus(brief, catalog, selection),
                                notes,
                                selection.values(),
                                examples)));
  }

  /** In a follow-up, the list of columns would draw the model away from the last query. */
  private String focus(Brief brief, SourceCatalog catalog, Selection selection) {
    return settings.style() == PromptStyle.SMALL && brief.history().isEmpty()
        ? TableFocus.describe(catalog, TableFocus.of(catalog, brief, selection), selection)
        : "";
  }

  private Uni<String> tables(Source source, SourceCatalog catalog, Selection selection) {
    return settings.style() == PromptStyle.SMALL
        ? Uni.createFrom().item(catalog.text().of(SchemaSelector.tables(catalog, selection)))
        : new TableDetails(stored, settings.schemaTokens()).text(source, catalog, selection);
  }

  private Uni<List<String>> notes(Brief brief, SourceCatalog catalog, Selection selection) {
    List<String> functions = brief.source().spec().rules().allowFunctions();
    Supplier<List<Table>> likeliestFirst =
        () ->
            Stream.concat(
                    TableFocus.of(catalog, brief, selection).stream().map(catalog::table),
                    catalog.tables(selection.tables()).stream())
                .distinct()
                .toList();
    return dates
        .of(brief, catalog.schema(), likeliestFirst)
        .map(
            ranges ->
                Stream.of(
                        catalog.notes().rules(),
                        selection.definitions().stream().map(Selection.Definition::line).toList(),
                        ranges,
                        functions.isEmpty()
                            ? List.<String>of()
                            : List.of(
                                "These functions may be called too: "
                                    + String.join(", ", functions)))
                    .flatMap(List::stream)
                    .toList());
  }

  private Uni<List<Grounding.Example>> examples(Brief brief, Selection selection) {
    return verified
        .similar(brief.source(), brief.question(), selection.tables())
        .map(
            queries ->
                queries.stream()
                    .map(query -> new Grounding.Example(query.question(), query.sql()))
                    .toList());
  }
}
