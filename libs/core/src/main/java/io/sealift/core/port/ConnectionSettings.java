package io.sealift.core.port;

import org.jspecify.annotations.Nullable;

/** How to reach one database. A URL can hold a password, so only the name is ever shown. */
public record ConnectionSettings(
    String name, String url, @Nullable String username, @Nullable String password) {
  @Override
  public String toString() {
    return name;
  }
}
