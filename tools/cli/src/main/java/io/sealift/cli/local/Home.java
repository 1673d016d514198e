package io.sealift.cli.local;

import io.sealift.cli.Context;
import io.sealift.core.failure.ErrorCode;
import io.sealift.core.failure.SealiftException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;

/** The state directory, held by one process at a time. The system frees it if that one dies. */
public record Home(Path directory, FileChannel lock) implements AutoCloseable {
  private static final Duration RETRY = Duration.ofMillis(200);

  /** Waits its turn. */
  public static Home enter(Context context) {
    Path directory = context.settings().home();
    try {
      // Payloads hold rows, so the directory is private.
      Files.createDirectories(directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      FileChannel lock = FileChannel.open(directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (lock.tryLock() == null) {
        context.screen().notice("Waiting for another sealift process that is using " + directory + ". Set SEALIFT_HOME to run beside it.");
        while (lock.tryLock() == null) {
          if (context.isInterruptedWithin(RETRY)) {
            throw new SealiftException(ErrorCode.CANCELLED, "Stopped while waiting. No run was started.");
          }
        }
      }
      return new Home(directory, lock);
    } catch (IOException e) {
      throw unusable(directory, e);
    }
  }

  static SealiftException unusable(Path directory, IOException cause) {
    return new SealiftException(ErrorCode.CONFIGURATION_INVALID,
        "Cannot keep state in " + directory + " (" + cause.getClass().getSimpleName() + "). Point SEALIFT_HOME at a directory that you can write.");
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
