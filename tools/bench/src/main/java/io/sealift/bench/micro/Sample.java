package io.sealift.bench.micro;

import io.sealift.bench.rig.Databases;
import io.sealift.bench.rig.Stages;
import io.sealift.bench.workload.Workload;
import io.sealift.core.chunk.SealedChunk;
import io.sealift.sandbox.Sandbox;
import io.sealift.sandbox.ThrowAwayDirectory;
import java.io.IOException;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One chunk of a workload, as ClickHouse sends it and as it is stored. The servers stop before JMH
 * measures.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class Sample {
  static final int ROWS = 2_000;

  @Param public Workload workload;

  byte[] reply;
  Stages stages;
  SealedChunk chunk;
  private ThrowAwayDirectory directory;

  @Setup
  public void extract() throws IOException, InterruptedException {
    directory =
        new ThrowAwayDirectory(Path.of(System.getProperty("java.io.tmpdir")), "sealift-jmh-");
    try (Sandbox sandbox = Sandbox.start(directory.path(), progress -> {});
        Databases databases =
            new Databases(
                Databases.connection("source", sandbox.source()),
                Databases.connection("target", sandbox.target()))) {
      stages = new Stages(databases, databases.create(workload, ROWS), directory.path());
      reply = databases.clickHouse().bytes(stages.contract().sourceQuery() + " FORMAT Native");
      chunk = stages.seal(stages.extract().get(0));
      if (chunk.draft().rows() != ROWS) {
        throw new IllegalStateException("The sample is more than one chunk.");
      }
    }
  }

  @TearDown
  public void remove() {
    directory.close();
  }
}
