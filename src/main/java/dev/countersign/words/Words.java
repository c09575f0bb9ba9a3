package dev.countersign.words;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.tartarus.snowball.ext.EnglishStemmer;

/** Splits questions and identifiers into comparable words. */
public final class Words {
  private static final int MOST_TERMS = 120;
  private static final Pattern WORD = Pattern.compile("\\p{IsHan}|[\\p{L}\\p{N}&&[^\\p{IsHan}]]+");
  private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.?!])\\s|\\n");
  private static final Pattern ACCENT = Pattern.compile("\\p{M}+");
  private static final Pattern INNER_BOUNDARY =
      Pattern.compile(
          "(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})|(?<=\\p{L})(?=\\d)|(?<=\\d)(?=\\p{L})");
  private static final Set<String> ASKING =
      Set.of(
          """
          about all also any been both can did display do does each every find from give had has have \
          her his how i its least less list many me more most much my only other our please return s \
          show so some tell than them those us we were what when where which who whose you"""
              .split(" ", -1));

  private Words() {}

  /** The words as they were written, without accents. */
  public static List<String> written(String text) {
    String plain = ACCENT.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
    return WORD.matcher(plain).results().map(MatchResult::group).toList();
  }

  /** The sentences and lines of a text. */
  public static List<String> sentences(String text) {
    return List.of(SENTENCE_END.split(text, -1));
  }

  /** The words in lower case, with {@code camelCase} taken apart. */
  public static List<String> of(String text) {
    return written(INNER_BOUNDARY.matcher(text).replaceAll(" ")).stream()
        .map(Words::lower)
        .toList();
  }

  /** The stems of the words that carry meaning. */
  public static List<String> stems(String text) {
    return of(text).stream().filter(word -> !filler(word)).map(Words::stem).toList();
  }

  /** Stems, and neighbouring words run together as names often are. */
  public static List<String> terms(String question) {
    List<String> words = of(question);
    Stream<String> pairs =
        IntStream.range(1, words.size())
            .filter(i -> !filler(words.get(i - 1)) && !filler(words.get(i)))
            .mapToObj(i -> stem(words.get(i - 1) + words.get(i)));
    return Stream.concat(stems(question).stream(), pairs)
        .filter(term -> !term.chars().allMatch(Character::isDigit))
        .distinct()
        .limit(MOST_TERMS)
        .toList();
  }

  public static String stem(String word) {
    EnglishStemmer stemmer = new EnglishStemmer();
    stemmer.setCurrent(word);
    stemmer.stem();
    return stemmer.getCurrent();
  }

  public static boolean filler(String word) {
    return ASKING.contains(word) || EnglishAnalyzer.ENGLISH_STOP_WORDS_SET.contains(word);
  }

  /** One key for {@code order_items}, {@code OrderItem} and {@code orderitems}. */
  public static String nameKey(String name) {
    return stem(String.join("", of(name)));
  }

  public static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
