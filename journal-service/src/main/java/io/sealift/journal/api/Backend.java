package io.sealift.journal.api;

import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.Failure;
import io.sealift.core.failure.SealiftException;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Joins the API, which listens from the first moment, to a pipeline that is ready later. */
@Singleton
public class Backend {
  private volatile @Nullable Operations operations;

  public void open(Operations ready) {
    operations = ready;
  }

  Operations operations() {
    Operations ready = operations;
    if (ready == null) {
      throw new SealiftException(
          Failure.retryable(ErrorCode.KAFKA_UNAVAILABLE, "The service is still starting."));
    }
    return ready;
  }
}
