package io.sealift.sandbox.standin.types;

/** The client has withdrawn its request, or has gone. No CATCH block sees this. */
public final class Cancelled extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Cancelled() {
    super("The request was cancelled", null, false, false);
  }
}
