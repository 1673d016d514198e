package io.sealift.journal.access;

/** Who has sent a request. An operator may act, and anyone else only look. */
public record Caller(String name, boolean isOperator, boolean hasToken) {
  /** With no tokens, whoever is on the machine. */
  static final Caller LOCAL = new Caller("local", true, false);
}
