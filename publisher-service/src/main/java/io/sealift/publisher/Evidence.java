package io.sealift.publisher;

import io.sealift.core.contract.Contract;
import io.sealift.core.manifest.Manifest;
import io.sealift.core.run.Timings;
import io.sealift.core.work.ChunkSummary;
import io.sealift.core.work.Work;
import io.sealift.proto.json.ReceiptDocument;
import java.util.List;

/** All that is known of a run that has a receipt. It outlives the journal's records. */
record Evidence(
    int format,
    String run,
    ReceiptDocument receipt,
    Manifest manifest,
    String wireName,
    int typeProfile,
    Contract contract,
    List<ChunkSummary> chunks,
    Timings timings,
    String targetVersion) {
  private static final int FORMAT = 1;

  static Evidence of(String run, Work.WriteEvidence work, List<ChunkSummary> chunks) {
    return new Evidence(
        FORMAT,
        run,
        ReceiptDocument.of(work.receipt()),
        work.request().manifest(),
        Contract.WIRE_NAME,
        Contract.TYPE_PROFILE,
        work.contract(),
        chunks,
        work.timings(),
        work.targetVersion());
  }
}
