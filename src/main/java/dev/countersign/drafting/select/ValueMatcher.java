package dev.countersign.drafting.select;

import dev.countersign.thread.Selection;
import dev.countersign.words.Words;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the stored values that a question's words stand for. */
public final class ValueMatcher {
  private static final int LONGEST_PHRASE = 8;
  private static final int MOST_WORDS = 200;
  private static final int MOST_PER_PHRASE = 3;
  private static final int MOST_MATCHES = 10;
  private static final int MOST_CODES = 300;
  private static final Pattern CODE = Pattern.compile("[A-Z]{2,3}");
  private static final Pattern FLAG = Pattern.compile("(?i)[a-z01]|yes|no|true|false");
  private static final Set<String> BEFORE_A_PLACE = Set.of("in", "from", "to");

  private static final Set<String> MONTHS =
      Set.of(
          "january february march april may june july august september october november december"
              .split(" ", -1));

  private final List<ColumnValues> columns;
  private final List<String> written;
  private final List<String> words;
  private final Set<String> schemaStems = new HashSet<>();
  private final Set<String> asked;
  private final Set<String> tableStems = new HashSet<>();
  private final Set<Integer> sentenceStarts = new HashSet<>();
  private final BitSet explained = new BitSet();
  private final Set<Selection.StoredValue> found = new LinkedHashSet<>();

  private ValueMatcher(String question, List<ColumnValues> columns) {
    this.written = Words.written(question).stream().limit(MOST_WORDS).toList();
    this.words = written.stream().map(Words::lower).toList();
    int seen = 0;
    for (String sentence : Words.sentences(question)) {
      sentenceStarts.add(seen);
      seen += Words.written(sentence).size();
    }
    this.asked = Set.copyOf(Words.stems(question));
    // Where several columns hold a value, those that the question names come first.
    this.columns =
        columns.stream()
            .sorted(
                Comparator.comparingLong(
                    column ->
                        -Words.stems(column.table() + " " + column.column()).stream()
                            .filter(asked::contains)
                            .count()))
            .toList();
    columns.forEach(
        column -> schemaStems.addAll(Words.stems(column.table() + " " + column.column())));
    columns.forEach(column -> tableStems.addAll(Words.stems(column.table())));
  }

  /**
   * Whole phrases first, the longest first; then other forms and typing slips; then codes such as
   * {@code CA}; then the flags that the question names.
   */
  public static List<Selection.StoredValue> match(String question, List<ColumnValues> columns) {
    if (columns.isEmpty()) {
      return List.of();
    }
    ValueMatcher matcher = new ValueMatcher(question, columns);
    matcher.passOverDates();
    matcher.scan(LONGEST_PHRASE, matcher::exact);
    matcher.scan(3, matcher::clipped);
    matcher.scan(2, matcher::near);
    matcher.scan(3, matcher::abbreviated);
    matcher.addFlags();
    return matcher.found.stream().limit(MOST_MATCHES).toList();
  }

  private interface Rule {
    Stream<String> values(ColumnValues column, int from, int to);
  }

  /** "May 2022" is no one's name. */
  private void passOverDates() {
    for (int i = 0; i < words.size(); i++) {
      if (MONTHS.contains(words.get(i)) && (isNumber(i - 1) || isNumber(i + 1))) {
        explained.set(i);
      }
    }
  }

  /** Nothing in "the official language" says whether yes is spelled Y, T or true. */
  private void addFlags() {
    for (ColumnValues column : columns) {
      if (column.complete()
          && column.byWords().size() == 2
          && column.values().allMatch(value -> FLAG.matcher(value).matches())
          && isNamed(column)) {
        column
            .values()
            .sorted()
            .forEach(
                value ->
                    found.add(new Selection.StoredValue(column.table(), column.column(), value)));
      }
    }
  }

  private boolean isNamed(ColumnValues column) {
    List<String> stems = Words.stems(column.column());
    return !stems.isEmpty() && asked.containsAll(stems);
  }

  private boolean isNumber(int word) {
    return word >= 0 && word < words.size() && Character.isDigit(words.get(word).charAt(0));
  }

  /** Values such as Sci-Fi, each of whose words starts one of the question's. */
  private Stream<String> clipped(ColumnValues column, int from, int to) {
    if (to - from < 2 || column.byWords().size() > MOST_CODES || !unknown(from, to)) {
      return Stream.empty();
    }
    return column.byWords().entrySet().stream()
        .filter(
            entry -> {
              String[] parts = entry.getKey().split(" ", -1);
              return parts.length == to - from
                  && IntStream.range(0, parts.length)
                      .allMatch(
                          i -> parts[i].length() > 1 && words.get(from + i).startsWith(parts[i]));
            })
        .flatMap(entry -> entry.getValue().stream());
  }

  private void scan(int longest, Rule rule) {
    for (int length = longest; length >= 1; length--) {
      for (int start = 0; start + length <= words.size(); start++) {
        int from = start;
        int to = start + length;
        if (explained.get(from, to).isEmpty() && telling(from, to)) {
          List<Selection.StoredValue> values =
              columns.stream()
                  .flatMap(
                      column ->
                          rule.values(column, from, to)
                              .limit(2)
                              .map(
                                  value ->
                                      new Selection.StoredValue(
                                          column.table(), column.column(), value)))
                  .limit(MOST_PER_PHRASE)
                  .toList();
          found.addAll(values);
          explained.set(from, to, !values.isEmpty());
        }
      }
    }
  }

  /** Numbers and filler match by chance, unless they are written as a code is. */
  private boolean telling(int from, int to) {
    return IntStream.range(from, to)
        .anyMatch(
            i ->
                CODE.matcher(written.get(i)).matches()
                    || (!Words.filler(words.get(i))
                        && !words.get(i).chars().allMatch(Character::isDigit)));
  }

  private Stream<String> exact(ColumnValues column, int from, int to) {
    String phrase = phrase(from, to);
    // "Transaction statuses" is about that table, whatever other column holds the word.
    if (tableStems.contains(Words.stem(phrase)) && !named(from) && !isNamed(column)) {
      return Stream.empty();
    }
    // "are" and "per" are words, and only by chance the codes ARE and PER.
    return column.byWords().getOrDefault(phrase, List.of()).stream()
        .filter(
            value ->
                !CODE.matcher(value).matches()
                    || named(from)
                    || (phrase.equals(Words.lower(value)) && column.byWords().size() <= 20));
  }

  private Stream<String> near(ColumnValues column, int from, int to) {
    String phrase = phrase(from, to);
    if (phrase.length() < 4 || !unknown(from, to)) {
      return Stream.empty();
    }
    String stem = Words.stem(phrase);
    LevenshteinDistance oneSlip = new LevenshteinDistance(1);
    return column.byWords().entrySet().stream()
        .filter(
            entry -> {
              String key = entry.getKey();
              if (key.length() < 3
                  || key.charAt(0) != phrase.charAt(0)
                  || Math.abs(key.length() - phrase.length()) > 3) {
                return false;
              }
              boolean derived = key.length() >= 4 && phrase.startsWith(key);
              return Words.stem(key).equals(stem)
                  || (named(from)
                      && (derived || (key.length() >= 6 && oneSlip.apply(key, phrase) >= 0)));
            })
        .flatMap(entry -> entry.getValue().stream());
  }

  private Stream<String> abbreviated(ColumnValues column, int from, int to) {
    if (column.byWords().size() > MOST_CODES
        || !mayBeAbbreviated(from)
        || !capitalisedAlike(from, to)
        || !unknown(from, to)
        || phrase(from, to).length() < 4) {
      return Stream.empty();
    }
    String word = words.get(from);
    String initials =
        words.subList(from, to).stream()
            .map(each -> each.substring(0, 1))
            .collect(Collectors.joining());
    return column
        .values()
        .filter(value -> CODE.matcher(value).matches())
        .filter(
            code ->
                to - from > 1
                    ? initials.equalsIgnoreCase(code)
                    : word.matches(String.join(".*", Words.lower(code).split("", 0)) + ".*"))
        .sorted(Comparator.comparing(code -> !word.startsWith(Words.lower(code))));
  }

  /** Whether the word stands where a name would. */
  private boolean named(int word) {
    return word > 0
        && (Character.isUpperCase(written.get(word).charAt(0))
            || BEFORE_A_PLACE.contains(words.get(word - 1)));
  }

  /**
   * Nearly any word has the letters of some code, so a verb ("to filter", "Convert it.") or an
   * acronym must not pass for a name.
   */
  private boolean mayBeAbbreviated(int word) {
    String spelling = written.get(word);
    return named(word)
        && !sentenceStarts.contains(word)
        && (Character.isUpperCase(spelling.charAt(0))
            ? spelling.chars().anyMatch(Character::isLowerCase)
            : !words.get(word - 1).equals("to"));
  }

  /** "New York" and "new york" may be one name; "Milliseconds above" is not. */
  private boolean capitalisedAlike(int from, int to) {
    return written.subList(from, to).stream()
            .map(word -> Character.isUpperCase(word.charAt(0)))
            .distinct()
            .count()
        == 1;
  }

  private boolean unknown(int from, int to) {
    return words.subList(from, to).stream()
        .noneMatch(word -> Words.filler(word) || schemaStems.contains(Words.stem(word)));
  }

  private String phrase(int from, int to) {
    return String.join(" ", words.subList(from, to));
  }
}
