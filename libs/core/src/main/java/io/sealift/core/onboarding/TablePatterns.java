package io.sealift.core.onboarding;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.manifest.NearestName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Chooses tables by name. In a glob, {@code *} stands for any text, {@code ?} for one character,
 * and all else for itself. With no globs, every table is chosen.
 */
public final class TablePatterns {
  private final Map<String, Pattern> patterns = new LinkedHashMap<>();

  public TablePatterns(List<String> globs) {
    globs.forEach(glob -> patterns.put(glob, compile(glob)));
  }

  /** Refuses a glob that matches none of the names, as it is most likely a slip. */
  public List<String> choose(String database, List<String> names) {
    patterns.forEach(
        (glob, pattern) -> {
          if (names.stream().noneMatch(pattern.asMatchPredicate())) {
            throw new SealiftException(
                ErrorCode.NOT_FOUND,
                "No table of %s matches '%s'.%s"
                    .formatted(database, glob, NearestName.hint(glob, names)));
          }
        });
    return names.stream()
        .filter(
            name ->
                patterns.isEmpty()
                    || patterns.values().stream()
                        .anyMatch(pattern -> pattern.matcher(name).matches()))
        .toList();
  }

  private static Pattern compile(String glob) {
    return Pattern.compile(
        glob.codePoints()
            .mapToObj(c -> c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c)))
            .collect(Collectors.joining()),
        Pattern.DOTALL);
  }
}
