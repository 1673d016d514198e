package io.sealift.sandbox.standin.execution;

import io.sealift.sandbox.standin.tds.Command;
import io.sealift.sandbox.standin.tds.Response;

/** What a statement did, as its DONE token reports it. */
record Outcome(Command command, long rows, boolean hasResult) {
  /** A statement that the client hears nothing of. */
  static final Outcome SILENT = of(Command.OTHER);

  static Outcome of(Command command) {
    return counted(command, Response.NO_COUNT);
  }

  static Outcome counted(Command command, long rows) {
    return new Outcome(command, rows, false);
  }
}
