package io.sealift.proto.json;

import io.sealift.core.failure.Failure;
import io.sealift.core.run.RunState;
import java.util.List;

/** A request that was refused before it became a run. */
public record RefusalDocument(RunState state, ErrorDocument error, List<ErrorDocument> problems) {
  public static RefusalDocument of(List<Failure> failures) {
    return new RefusalDocument(
        RunState.FAILED, ErrorDocument.of(failures.get(0)), ErrorDocument.of(failures));
  }
}
