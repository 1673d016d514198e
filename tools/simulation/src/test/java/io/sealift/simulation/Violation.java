package io.sealift.simulation;

/** An Error, so that it passes through the stages, which catch exceptions. */
final class Violation extends AssertionError {
  private static final long serialVersionUID = 1;

  final Invariant invariant;

  Violation(Invariant invariant, String problem) {
    super(invariant + " is violated. " + problem);
    this.invariant = invariant;
  }
}
