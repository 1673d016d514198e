package io.sealift.sandbox;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** An empty source and an empty target to try Sealift on. Closing it removes their data. */
public final class Sandbox implements AutoCloseable {
  private final ClickHouseServer source;
  private final StandInServer target;

  private Sandbox(ClickHouseServer source, StandInServer target) {
    this.source = source;
    this.target = target;
  }

  /**
   * Starts both servers at once, with their files in new directories under {@code directory}.
   *
   * @param progress gets a line, from any thread, before each step that takes long
   */
  public static Sandbox start(Path directory, Consumer<String> progress) {
    DebianPackages packages = DebianPackages.shared(progress);
    progress.accept("Starting ClickHouse and a stand-in for SQL Server");
    CompletableFuture<ClickHouseServer> source =
        CompletableFuture.supplyAsync(
            () -> ClickHouseServer.start(directory, Map.of(), packages),
            task -> new Thread(task, "start ClickHouse").start());
    StandInServer target;
    try {
      target = StandInServer.start(directory, packages);
    } catch (RuntimeException failure) {
      source.thenAccept(ClickHouseServer::close).exceptionally(secondFailure -> null).join();
      throw failure;
    }
    try {
      return new Sandbox(source.join(), target);
    } catch (CompletionException wrapped) {
      target.close();
      throw wrapped.getCause() instanceof SandboxException failure ? failure : wrapped;
    }
  }

  public Endpoint source() {
    return source.endpoint();
  }

  public Endpoint target() {
    return target.endpoint();
  }

  public String sourceDescription() {
    return "ClickHouse " + source.version();
  }

  public String targetDescription() {
    return target.description();
  }

  @Override
  public void close() {
    try (source) {
      target.close();
    }
  }
}
