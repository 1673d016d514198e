package io.sealift.sealer;

import io.sealift.core.port.PayloadReader;
import io.sealift.core.work.Lease;
import io.sealift.core.work.Outcome;
import io.sealift.core.work.StageHandler;
import io.sealift.core.work.Work;

/** Reads a draft from the store, trusting nothing that its writer said. */
public record Sealer(PayloadReader payloads) implements StageHandler {
  @Override
  public void perform(Work work, Lease lease) {
    Work.Seal seal = (Work.Seal) work;
    lease.report(
        new Outcome.Sealed(payloads.seal(seal.contract(), seal.draft(), lease.cancellation())));
  }
}
