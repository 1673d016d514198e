package io.sealift.sealer;

import io.sealift.core.port.PayloadStore;
import io.sealift.core.work.Lease;
import io.sealift.core.work.Outcome;
import io.sealift.core.work.StageHandler;
import io.sealift.core.work.Work;
import io.sealift.payload.Payloads;

/** Reads a draft from the store, trusting nothing that its writer said. */
public record Sealer(PayloadStore store) implements StageHandler {
  @Override
  public void perform(Work work, Lease lease) {
    Work.Seal seal = (Work.Seal) work;
    lease.report(
        new Outcome.Sealed(
            Payloads.seal(store, seal.contract(), seal.draft(), lease.cancellation())));
  }
}
