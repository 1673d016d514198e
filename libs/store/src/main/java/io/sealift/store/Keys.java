package io.sealift.store;

/** The rule for keys, which keeps every file under its store's root. */
final class Keys {
  private Keys() {}

  static String checked(String key) {
    for (String part : key.split("/", -1)) {
      if (part.isEmpty() || part.equals(".") || part.equals("..") || part.contains("\\")) {
        throw new IllegalArgumentException("Not a key of the payload store: " + key);
      }
    }
    return key;
  }
}
