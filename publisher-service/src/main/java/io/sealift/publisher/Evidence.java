package io.sealift.publisher;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.sealift.core.contract.Contract;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;
import io.sealift.core.manifest.Manifest;
import io.sealift.core.run.Timings;
import io.sealift.core.work.ChunkSummary;
import io.sealift.core.work.Work;
import io.sealift.proto.json.Json;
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

  /** All that every version is sure to have. */
  private record Header(int format) {}

  private record Proof(ReceiptDocument receipt) {}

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

  /** The receipt in stored evidence. */
  static ReceiptDocument receiptIn(String json) {
    try {
      if (Json.read(json, Header.class).format() > FORMAT) {
        throw new SealiftException(
            ErrorCode.FORMAT_UNSUPPORTED,
            "A newer Sealift wrote this run's evidence. Upgrade the publisher.");
      }
      return Json.read(json, Proof.class).receipt();
    } catch (JsonProcessingException e) {
      throw new SealiftException(
          ErrorCode.PAYLOAD_CORRUPT,
          "This run's evidence in the store is damaged. Delete it, and it is written again.");
    }
  }
}
