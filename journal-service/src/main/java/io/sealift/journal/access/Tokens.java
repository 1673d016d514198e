package io.sealift.journal.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;
import io.sealift.worker.node.Settings;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The API's tokens. A browser gets a session in place of one, which every replica can check by
 * itself.
 */
public final class Tokens {
  public static final Duration SESSION_LIFE = Duration.ofHours(12);

  private static final Pattern ENTRY = Pattern.compile("([\\w.@-]{1,64})\\h*:\\h*([!-~]{16,512})");

  private final Map<String, Caller> callers = new LinkedHashMap<>();

  private Tokens() {}

  public static Tokens of(Settings settings) {
    Tokens tokens = new Tokens();
    tokens.add("SEALIFT_API_OPERATOR_TOKENS", settings.operatorTokens(), /* isOperator= */ true);
    tokens.add("SEALIFT_API_VIEWER_TOKENS", settings.viewerTokens(), /* isOperator= */ false);
    return tokens;
  }

  private void add(String variable, Optional<String> list, boolean isOperator) {
    for (String entry :
        list.stream()
            .flatMap(text -> Stream.of(text.split("[,\\n]")))
            .map(String::strip)
            .filter(text -> !text.isEmpty())
            .toList()) {
      Matcher parts = ENTRY.matcher(entry);
      if (!parts.matches()) {
        throw new SealiftException(
            ErrorCode.CONFIGURATION_INVALID,
            "Set "
                + variable
                + " to NAME:TOKEN, several with commas or on lines of their own. A token has 16 to"
                + " 512 ASCII characters and no space, as from 'openssl rand -hex 24'.");
      }
      if (callers.put(parts.group(2), new Caller(parts.group(1), isOperator, /* hasToken= */ true))
          != null) {
        throw new SealiftException(
            ErrorCode.CONFIGURATION_INVALID,
            variable
                + " repeats a token, so an action would not say who asked. Give each name its"
                + " own.");
      }
    }
  }

  public boolean isEmpty() {
    return callers.isEmpty();
  }

  public Optional<Caller> byToken(String token) {
    return match(token, known -> known);
  }

  /** It ends with its time, or when its token is withdrawn. */
  public String session(String token, Instant now) {
    return signed(token, now.plus(SESSION_LIFE).getEpochSecond());
  }

  Optional<Caller> bySession(String session, Instant now) {
    if (!session.matches("[0-9]{1,12}\\.[0-9a-f]+")) {
      return Optional.empty();
    }
    long end = Long.parseLong(session.substring(0, session.indexOf('.')));
    return end > now.getEpochSecond()
        ? match(session, known -> signed(known, end))
        : Optional.empty();
  }

  private Optional<Caller> match(String given, UnaryOperator<String> expected) {
    return callers.entrySet().stream()
        .filter(
            known ->
                MessageDigest.isEqual(
                    given.getBytes(UTF_8), expected.apply(known.getKey()).getBytes(UTF_8)))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private static String signed(String token, long end) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(token.getBytes(UTF_8), mac.getAlgorithm()));
      return end + "." + HexFormat.of().formatHex(mac.doFinal(("console " + end).getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
