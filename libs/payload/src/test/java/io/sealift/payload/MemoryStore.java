package io.sealift.payload;

import io.sealift.core.chunk.StoredFile;
import io.sealift.core.digest.Fingerprint;
import io.sealift.core.port.PayloadStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.vector.util.ByteArrayReadableSeekableByteChannel;

/** A store whose files a test can reach into. */
final class MemoryStore implements PayloadStore {
  final Map<String, byte[]> files = new HashMap<>();

  @Override
  public List<String> folders(String folder) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Optional<StoredFile> create(String key, Content content) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      content.writeTo(Channels.newChannel(out));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    byte[] bytes = out.toByteArray();
    files.put(key, bytes);
    String sha256 = HexFormat.of().formatHex(Fingerprint.sha256().digest(bytes));
    return Optional.of(new StoredFile(key, bytes.length, sha256));
  }

  @Override
  public SeekableByteChannel open(String key) {
    return new ByteArrayReadableSeekableByteChannel(files.get(key));
  }

  @Override
  public void delete(String key) {
    files.remove(key);
  }

  @Override
  public void deleteFolder(String folder) {
    files.keySet().removeIf(key -> key.startsWith(folder + "/"));
  }
}
