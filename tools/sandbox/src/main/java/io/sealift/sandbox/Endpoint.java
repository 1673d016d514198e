package io.sealift.sandbox;

/** A JDBC URL and the login that goes with it. */
public record Endpoint(String url, String username, String password) {
  @Override
  public String toString() {
    return username + " at " + url;
  }
}
