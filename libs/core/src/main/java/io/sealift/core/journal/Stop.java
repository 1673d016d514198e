package io.sealift.core.journal;

/** What a run does once all its writers are settled. */
public enum Stop {
  EXTRACT_AGAIN,
  FAIL,
  CANCEL
}
