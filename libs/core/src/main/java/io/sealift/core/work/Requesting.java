package io.sealift.core.work;

import io.sealift.core.run.RunRequest;

/** A command that asks for new work. */
public interface Requesting {
  RunRequest request();
}
