package io.sealift.core.port;

import io.sealift.core.chunk.StoredFile;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.Optional;

/** Where payloads and evidence rest. Keys are paths with {@code /} between their parts. */
public interface PayloadStore {
  /** A file's bytes. */
  interface Content {
    void writeTo(WritableByteChannel channel) throws IOException;
  }

  /** Writes a file whole and durably, or not at all. Empty when the key is taken. */
  Optional<StoredFile> create(String key, Content content);

  /** A missing file is {@code PAYLOAD_CORRUPT}. */
  SeekableByteChannel open(String key);

  /** A missing file is no failure. */
  void delete(String key);

  /** Deletes all files, finished or not, whose keys start with {@code folder} and a slash. */
  void deleteFolder(String folder);

  /** The keys of the folders directly in {@code folder}. */
  List<String> folders(String folder);
}
