package dev.countersign.drafting.catalog;

import dev.countersign.source.Column;
import dev.countersign.source.Schema;
import dev.countersign.source.Table;
import dev.countersign.words.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads joins from names such as {@code customer_id}, in schemas that declare none: files, and most
 * lakes.
 */
final class InferredKeys {
  private static final Set<String> KEY_WORDS = Set.of("id", "key", "code", "sk");

  /** PostgreSQL folds {@code CustomerID} to {@code customerid}. */
  private static final Pattern RUN_TOGETHER = Pattern.compile("(?i)(?<=\\p{L})id$");

  private InferredKeys() {}

  /** The schemas, by name, that declare no foreign key. */
  static Set<String> keyless(Schema declared) {
    Set<String> names =
        declared.tables().stream()
            .map(Table::schema)
            .collect(Collectors.toCollection(HashSet::new));
    declared.tables().stream()
        .filter(table -> !table.foreignKeys().isEmpty())
        .map(Table::schema)
        .forEach(names::remove);
    return names;
  }

  static Schema addTo(Schema schema, Set<String> keyless) {
    Map<String, Table> byName = new HashMap<>();
    schema
        .tables()
        .forEach(
            table -> byName.putIfAbsent(table.schema() + "." + Words.nameKey(table.name()), table));
    Map<String, Table> byShortKey = byShortKey(schema);
    List<Table> tables =
        schema.tables().stream()
            .map(
                table ->
                    keyless.contains(table.schema()) ? withKeys(table, byName, byShortKey) : table)
            .toList();
    return new Schema(schema.catalog(), schema.searchPath(), tables);
  }

  /** The tables that go by their initial, as {@code author} does with its {@code aid}. */
  private static Map<String, Table> byShortKey(Schema schema) {
    Map<String, List<Table>> claims = new HashMap<>();
    for (Table table : schema.tables()) {
      List<String> name = Words.of(table.name());
      String key = name.size() == 1 ? name.get(0).charAt(0) + "id" : null;
      if (key != null && SourceCatalog.column(table, key).isPresent()) {
        claims.computeIfAbsent(table.schema() + "." + key, same -> new ArrayList<>()).add(table);
      }
    }
    return claims.entrySet().stream()
        .filter(claim -> claim.getValue().size() == 1)
        .collect(Collectors.toMap(Map.Entry::getKey, claim -> claim.getValue().get(0)));
  }

  private static Table withKeys(
      Table table, Map<String, Table> byName, Map<String, Table> byShortKey) {
    List<Table.ForeignKey> keys = new ArrayList<>(table.foreignKeys());
    for (Column column : table.columns()) {
      List<String> words = Words.of(RUN_TOGETHER.matcher(column.name()).replaceFirst("_id"));
      int last = words.size() - 1;
      if (last < 1
          || !KEY_WORDS.contains(words.get(last))
          || keys.stream().anyMatch(key -> key.columns().contains(column.name()))) {
        continue;
      }
      String subject = String.join("", words.subList(0, last));
      Table target =
          byName.getOrDefault(
              table.schema() + "." + Words.stem(subject),
              byShortKey.get(table.schema() + "." + Words.lower(column.name())));
      if (target != null && !target.name().equals(table.name())) {
        SourceCatalog.column(target, column.name())
            .or(() -> SourceCatalog.column(target, words.get(last)))
            .ifPresent(
                to ->
                    keys.add(
                        new Table.ForeignKey(
                            List.of(column.name()),
                            target.schema(),
                            target.name(),
                            List.of(to.name()))));
      }
    }
    return table.withKeys(table.primaryKey(), keys);
  }
}
