package io.sealift.core.journal;

import io.sealift.core.chunk.ChunkId;
import io.sealift.core.digest.Fingerprint;
import io.sealift.core.manifest.Manifest;
import io.sealift.core.run.RunRequest;
import io.sealift.core.work.TaskRef;
import java.time.Instant;
import java.util.HexFormat;

/** The keys of the journal's records. Users' text enters them only as a hash. */
final class Keys {
  static final String CLOCK = "clock";
  static final String OPEN_TASKS = "task/";
  static final String EXPIRIES = "expiry/";

  private Keys() {}

  static String run(String run) {
    return "run/" + run;
  }

  static String plan(String run) {
    return "plan/" + run;
  }

  static String target(Manifest manifest) {
    return "target/" + table(manifest).hex();
  }

  static String queue(Manifest manifest) {
    return "queue/" + table(manifest).hex() + "/";
  }

  static String queued(Manifest manifest, long place) {
    return queue(manifest) + sortable(place);
  }

  static String connection(Manifest manifest) {
    return "connection/" + new Fingerprint().add(manifest.target().connection()).hex();
  }

  static String nominees(Manifest manifest) {
    return connection(manifest) + "/";
  }

  static String nominee(Manifest manifest, long place) {
    return nominees(manifest) + sortable(place);
  }

  /** The same for every request with this key, and shaped like a run's id. */
  static String seriesId(RunRequest request) {
    return new Fingerprint().add(key(request)).hex().substring(0, 32);
  }

  static String series(String id) {
    return "series/" + id;
  }

  static String key(RunRequest request) {
    return "key/" + table(request.manifest()).add(request.manifest().name(), request.key()).hex();
  }

  static String submissionId(RunRequest request, String submission) {
    return new Fingerprint().add(key(request), submission).hex();
  }

  static String submission(String id) {
    return "submission/" + id;
  }

  static String chunks(String run) {
    return "chunk/" + run + "/";
  }

  static String chunk(ChunkId id) {
    return chunks(id.run()) + id.extraction() + "/" + id.ordinal();
  }

  static String openTasks(String run) {
    return OPEN_TASKS + run + "/";
  }

  static String openTask(TaskRef task) {
    return OPEN_TASKS + task.name();
  }

  static String closedTasks(String run) {
    return "closed/" + run + "/";
  }

  static String closedTask(TaskRef task) {
    return closedTasks(task.run()) + task.number();
  }

  static String errand(String id) {
    return "errand/" + id;
  }

  static String expiry(Instant due, String id) {
    return EXPIRIES + sortable(due.toEpochMilli()) + "/" + id;
  }

  static boolean isDue(String expiry, Instant now) {
    return expiry.compareTo(expiry(now.plusMillis(1), "")) < 0;
  }

  private static Fingerprint table(Manifest manifest) {
    return manifest.target().fingerprint();
  }

  private static String sortable(long number) {
    return HexFormat.of().toHexDigits(number);
  }
}
