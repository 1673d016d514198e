package io.sealift.core.work;

/** The logic of a stage. It reports its outcome itself; what it throws is reported for it. */
public interface StageHandler {
  void perform(Work work, Lease lease);
}
