package io.sealift.journal.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealift.worker.node.Settings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TokensTest {
  private static final String OPERATOR = "0123456789abcdef-operator";
  private static final String VIEWER = "0123456789abcdef-viewer";

  private static Settings settings(Map<String, String> values) {
    return Settings.from(
        name -> Optional.ofNullable(values.get(name.substring("sealift.".length()))));
  }

  private static Tokens tokens(String operators) {
    return Tokens.of(
        settings(Map.of("api.operator-tokens", operators, "api.viewer-tokens", "wall:" + VIEWER)));
  }

  @Test
  void aListAsPeopleTypeItGivesEachTokenItsNameAndRole() {
    Tokens tokens = tokens("ci : " + OPERATOR + " ,\r\non-call:" + OPERATOR + ":2\r\n");
    assertThat(tokens.byToken(OPERATOR)).contains(new Caller("ci", true, true));
    assertThat(tokens.byToken(OPERATOR + ":2")).contains(new Caller("on-call", true, true));
    assertThat(tokens.byToken(VIEWER)).contains(new Caller("wall", false, true));
    assertThat(tokens.byToken(OPERATOR.substring(1))).isEmpty();
    assertThat(tokens.byToken("")).isEmpty();
  }

  @Test
  void aTokenThatIsShortNamelessOrRepeatedIsRefusedWithoutBeingShown() {
    for (String list : List.of("ci:0123456789", OPERATOR, "ci:" + VIEWER)) {
      assertThatThrownBy(() -> tokens(list))
          .hasMessageContainingAll("CONFIGURATION_INVALID", "_TOKENS")
          .hasMessageNotContaining("0123456789");
    }
  }

  @Test
  void aSessionEndsWithItsTimeOrItsTokenAndCannotBeExtended() {
    Instant now = Instant.parse("2025-01-01T00:00:00Z");
    Tokens tokens = tokens("ci:" + OPERATOR);
    String session = tokens.session(OPERATOR, now);
    assertThat(session).doesNotContain(OPERATOR);
    assertThat(tokens("ci:" + OPERATOR).bySession(session, now.plusSeconds(60)))
        .map(Caller::name)
        .contains("ci");
    assertThat(tokens.bySession(session, now.plus(Tokens.SESSION_LIFE))).isEmpty();
    assertThat(tokens.bySession("9" + session.substring(1), now)).isEmpty();
    assertThat(tokens("ci:" + OPERATOR + "-new").bySession(session, now)).isEmpty();
  }

  @Test
  void theApiLeavesLoopbackOnlyWithTokens() {
    assertThat(ListenAddress.host(settings(Map.of()))).isEqualTo("127.0.0.1");
    assertThat(ListenAddress.host(settings(Map.of("api.operator-tokens", " , "))))
        .isEqualTo("127.0.0.1");
    assertThat(ListenAddress.host(settings(Map.of("api.viewer-tokens", "wall:" + VIEWER))))
        .isEqualTo("0.0.0.0");
    assertThatThrownBy(() -> ListenAddress.check(settings(Map.of("api.host", "0.0.0.0"))))
        .hasMessageContaining("SEALIFT_API_OPERATOR_TOKENS");
  }
}
