package io.sealift.core.chunk;

/** Where one installation keeps its files in the payload store. */
public record StoreLayout(String installation) {
  public String payload(ChunkId chunk) {
    return payloads(chunk.run(), chunk.extraction()) + "/" + chunk.ordinal() + ".arrow";
  }

  public String payloads(String run, int extraction) {
    return installation + "/payloads/" + run + "-" + extraction;
  }

  public String evidence(String run) {
    return installation + "/evidence/" + run + ".json";
  }
}
