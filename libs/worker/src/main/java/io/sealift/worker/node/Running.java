package io.sealift.worker.node;

/** Something that was started. Closing it waits until it has stopped. */
public interface Running extends AutoCloseable {
  @Override
  void close();
}
