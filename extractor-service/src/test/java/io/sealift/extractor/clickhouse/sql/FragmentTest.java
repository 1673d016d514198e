package io.sealift.extractor.clickhouse.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FragmentTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          a >= 1.5e-3 -- )          | (a >= 1.5e-3)
          a # )                     | (a)
          a // )                    | (a)
          1 -/* /* ) */ ' */- 1     | (1 - - 1)
          'it''s ) \\' --' = `a``)` | ('it''s ) \\' --' = `a``)`)
          a$b$ = $x$ ) ' $x$        | (a$b$ = $x$ ) ' $x$)
          “a )” = ‘ -- ’            | (“a )” = ‘ -- ’)
          """)
  void commentsGoAndAllElseStays(String text, String sql) {
    assertThat(Fragment.parse(text).sql()).isEqualTo(sql);
  }

  @ParameterizedTest
  @ValueSource(strings = {" ", "(", ")(", "[)", "'\\'", "`a", "/* /* */", "$$a", "‘a", "a;", "a #"})
  void textThatCouldReachOutsideItsParenthesesIsRefused(String text) {
    assertThatThrownBy(() -> Fragment.parse(text)).isInstanceOf(IllegalArgumentException.class);
  }
}
