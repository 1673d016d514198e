package io.sealift.sandbox.standin.catalog;

import java.text.Normalizer;
import java.util.Locale;

/** Compares identifiers as the database's collation does. */
public final class Names {
  private Names() {}

  public static boolean same(String one, String other) {
    return key(one).equals(key(other));
  }

  /** Equal for names that differ only in case, width, composition or trailing spaces. */
  public static String key(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .replace("ß", "ss")
        .replace('ς', 'σ')
        .stripTrailing();
  }
}
