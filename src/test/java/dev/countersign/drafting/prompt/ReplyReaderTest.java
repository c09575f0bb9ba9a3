package dev.countersign.drafting.prompt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.countersign.thread.Confidence;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyReaderTest {
  private static final String SQL = "SELECT a FROM t WHERE b = '{x}'";
  private static final String JSON =
      "{\"sql\": \"" + SQL + ";\", \"explanation\": \"Reads a.\", \"confidence\": \"High\"}";

  @ParameterizedTest
  @ValueSource(
      strings = {
        JSON,
        "```json\n" + JSON + "\n```",
        "Sure {of course}! Here it is:\n" + JSON + "\nAnything else?",
        "<think>Maybe {\"sql\": \"SELECT wrong\"}</think>\n" + JSON,
        "The opening tag was in the template. SELECT wrong</think>" + JSON,
        "{\"sql\": \"```sql\n" + SQL + "\n```\",}",
        SQL,
        SQL + ";\n\nThis query reads a.",
        "Here is the query: " + SQL + ";",
        "SQLQuery: \"" + SQL + "\"",
        "Question: \"Why?\"\nSQLQuery: \"" + SQL + ";\"\nSQLResult: \"7\"\nAnswer: \"Seven\"",
        "**SQL Query:** " + SQL + "\nSQLResult: 7",
        "You can use `" + SQL + "` for that.",
        "With pleasure.\n\n```sql\r\n" + SQL + ";\r\n```\nIt reads `a`.",
        "```text\nnot this\n```\n```\n" + SQL + "\n```",
        "```sql " + SQL + "```"
      })
  void findsTheSql(String reply) {
    assertThat(ReplyReader.read(reply)).map(ReplyReader.Reading::sql).contains(SQL);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 1; DROP TABLE t",
        "WITH x (a) AS (SELECT 1)\n\nSelect a FROM x",
        "SELECT 'one;\n\nTwo words'",
        "SELECT a,\n\nTotal - 1 AS b\nFROM t",
        "SELECT * FROM t WHERE j = '{\"sql\": \"SELECT 2\"}'",
        "SELECT '</think>' FROM t",
        "DELETE FROM t"
      })
  void leavesBareSqlWholeForTheGuard(String sql) {
    assertThat(ReplyReader.read(sql)).map(ReplyReader.Reading::sql).contains(sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "I like turtles.",
        "Lima is the capital. It is not large.",
        "This is not hard:\n```sql\nSELECT a FROM t WHERE",
        "{}",
        "{\"sql\": 5}",
        "{\"sql\": null}",
        "{\"sql\": \"\nSELECT a FROM t WHERE",
        "```sql\nSELECT a FROM t",
        "<think>\nSELECT a FROM t"
      })
  void discardsNonsenseAndWhatWasCutOff(String reply) {
    assertThat(ReplyReader.read(reply)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"sql\": null, \"explanation\": \"Which year?\"}",
        "{\"sql\": \" \", \"explanation\": \"Which year?\"}",
        "No query: Which year?",
        "Which year?"
      })
  void withoutSqlTheExplanationIsTheAnswer(String reply) {
    assertThat(ReplyReader.read(reply))
        .contains(new ReplyReader.Reading(null, "Which year?", null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Unfortunately, the tables do not hold the weather.",
        "I'm unable to write a query for that.",
        "The schema doesn’t say.",
        "No direct query can be formed."
      })
  void aRefusalInProseIsAnAnswerWithoutWhatFollowsIt(String refusal) {
    assertThat(ReplyReader.read(refusal + " However, Lima is usually dry."))
        .contains(new ReplyReader.Reading(null, refusal, null));
  }

  @Test
  void keepsWhatTheModelSaidOfItsSql() {
    assertThat(ReplyReader.read(JSON))
        .contains(new ReplyReader.Reading(SQL, "Reads a.", Confidence.HIGH));
  }
}
