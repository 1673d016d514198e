package io.sealift.core.manifest;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that someone meant to type. */
public final class NearestName {
  private NearestName() {}

  /** The candidate that is fewest slips away from {@code typed}, if any is close enough. */
  public static Optional<String> of(String typed, Collection<String> candidates) {
    String wanted = letters(typed);
    String nearest = null;
    int fewest = Integer.MAX_VALUE;
    for (String candidate : candidates) {
      String offered = letters(candidate);
      int shorter = Math.min(wanted.length(), offered.length());
      int allowed = Math.min(shorter / 2, Math.max(wanted.length(), offered.length()) / 3);
      int slips = Math.abs(wanted.length() - offered.length());
      boolean part = shorter >= 4 && (offered.contains(wanted) || wanted.contains(offered));
      if (!part && slips <= allowed) {
        slips = distance(wanted, offered);
      }
      if ((part || slips <= allowed) && slips < fewest) {
        nearest = candidate;
        fewest = slips;
      }
    }
    return Optional.ofNullable(nearest);
  }

  /** A sentence to append to a message, with a space before it; empty when nothing is close. */
  public static String hint(String typed, Collection<String> candidates) {
    return of(typed, candidates).map(name -> " Did you mean '" + name + "'?").orElse("");
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[-_\\s]", "");
  }

  /** Insertions, deletions, replacements and swaps of neighbours. */
  private static int distance(String a, String b) {
    int[] twoBack = new int[b.length() + 1];
    int[] previous = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int[] row = new int[b.length() + 1];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = previous[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        row[j] = Math.min(replaced, Math.min(previous[j], row[j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], twoBack[j - 2] + 1);
        }
      }
      twoBack = previous;
      previous = row;
    }
    return previous[b.length()];
  }
}
