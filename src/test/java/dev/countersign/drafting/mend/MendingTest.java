package dev.countersign.drafting.mend;

import static dev.countersign.drafting.Bookshop.proposed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.countersign.drafting.Brief;
import dev.countersign.drafting.Drafted;
import dev.countersign.drafting.WithBookshop;
import dev.countersign.source.Source;
import dev.countersign.source.duckdb.DuckDbDialect;
import dev.countersign.testing.ScriptedModel;
import dev.countersign.thread.Confidence;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MendingTest extends WithBookshop {
  private Drafted drafted(Source source, String sql) {
    return shop.draft(ScriptedModel.saying(sql).asLocal(), Brief.of(source, "Which?"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      SELECT book_title FROM book | SELECT title FROM books
      SELECT AVG(price) FROM authors | SELECT AVG(price) FROM books
      SELECT state, COUNT(*) FROM books GROUP BY state | SELECT state, COUNT(*) FROM books JOIN authors ON books.author_id = authors.author_id GROUP BY state
      SELECT author_id, city FROM authors | SELECT authors.author_id, city FROM authors JOIN books ON authors.author_id = books.author_id JOIN sales ON books.book_id = sales.book_id
      SELECT b.name FROM books b JOIN authors a ON a.author_id = b.author_id | SELECT a.name FROM books b JOIN authors a ON a.author_id = b.author_id
      SELECT name FROM authors a LEFT JOIN books b ON a.author_id = b.book_id | SELECT name FROM authors a LEFT JOIN books b ON a.author_id = b.author_id
      SELECT name FROM authors JOIN sales s ON authors.id = s.author | SELECT name FROM authors JOIN books ON authors.author_id = books.author_id JOIN sales s ON books.book_id = s.book_id
      SELECT title FROM books WHERE author_id IN (SELECT author_id FROM sales) | SELECT title FROM books WHERE author_id IN (SELECT author_id FROM sales JOIN books ON sales.book_id = books.book_id)
      SELECT genre FROM books WHERE COUNT(*) > 1 AND price > 5 | SELECT genre FROM books WHERE price > 5 GROUP BY genre HAVING COUNT(*) > 1
      SELECT title FROM books WHERE genre IN ('poetry', 'Saga') | SELECT title FROM books WHERE genre IN ('Poetry', 'Saga')
      SELECT price FROM books WHERE genre = 'tides' | SELECT price FROM books WHERE title = 'Tides'
      """)
  void aSlipIsMendedWithNoSecondCallAndLowersTheConfidence(String slip, String mended) {
    Drafted drafted = drafted(shop.openSource(), slip);

    assertThat(proposed(drafted)).containsExactly(mended);
    assertThat(drafted.usage().modelCalls()).isEqualTo(1);
    assertThat(drafted.ranking().confidence()).isEqualTo(Confidence.LOW);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select price as born from books order by born",
        "select name from authors a where exists (select 1 from books b where b.author_id = a.author_id and born > 1960)",
        "select a.title from books a join books b on a.genre = b.genre",
        "select name from authors a join books b on a.born = b.price and b.genre = 'Poetry'",
        "with book as (select 1 as state) select state from book",
        "select title, max(price) from books",
        "select title, sum(price) over () from books",
        "select title from books where genre = 'Saga'"
      })
  void soundSqlIsLeftByteForByte(String sql) {
    assertThat(proposed(drafted(shop.openSource(), sql))).containsExactly(sql);
  }

  @ParameterizedTest
  @CsvSource({"A+, A+", "a-, A-", "C++, C++", "c#, C#", "science-fiction, Science Fiction"})
  void aSignIsPartOfAValue(String written, String proposed) throws SQLException {
    shop.change("INSERT INTO books (genre) VALUES ('A-'), ('C#')");
    String sql = "SELECT title FROM books WHERE genre = '%s'";
    assertThat(proposed(drafted(shop.openSource(), sql.formatted(written))))
        .containsExactly(sql.formatted(proposed));
  }

  @Test
  void aJoinAlongTheSecondKeyIsKeptThoughItNamesNoTable() throws SQLException {
    shop.change(
        "CREATE TABLE letters (sender INTEGER REFERENCES authors, reader INTEGER REFERENCES authors)");
    for (String key : List.of("sender", "reader")) {
      String sql = "select name from authors join letters on author_id = " + key;
      assertThat(proposed(drafted(shop.source(), sql))).containsExactly(sql);
    }
  }

  @Test
  void maxBesideABareColumnGetsItsGroupsOutsideSqlite() {
    assertThat(
            proposed(
                drafted(
                    shop.speaking(DuckDbDialect.DUCKDB), "SELECT genre, MAX(price) FROM books")))
        .containsExactly("SELECT genre, MAX(price) FROM books GROUP BY genre");
  }

  @Test
  void mendingNeverUsesWhatIsHiddenOrUnshared() {
    assertThat(
            drafted(shop.source("deny-tables=authors"), "SELECT title, state FROM books").ranking())
        .isNull();
    assertThat(
            proposed(
                    drafted(
                        shop.source("probe=true"),
                        "SELECT title FROM books WHERE genre = 'poetry'"))
                .get(0))
        .contains("'poetry'");
  }

  @Test
  void aSecondStatementIsRefusedNotDropped() {
    assertThat(drafted(shop.source(), "SELECT book_title FROM books; DELETE FROM books").ranking())
        .isNull();
  }
}
