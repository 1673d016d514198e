package io.sealift.bench.measurement;

import static java.util.Objects.requireNonNull;

import io.sealift.bench.bcp.Format;
import io.sealift.bench.bcp.FreeBcp;
import io.sealift.bench.report.Section;
import io.sealift.bench.report.Table;
import io.sealift.bench.rig.Rig;
import io.sealift.bench.rig.Services;
import io.sealift.bench.statistics.Order;
import io.sealift.bench.workload.Dataset;
import io.sealift.bench.workload.Workload;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Arrow, BCP and the bare pipe, from the trigger to the checkpoint. */
record Routes(Rig rig, Effort effort) {
  void measure(Consumer<Section> found) throws IOException, InterruptedException, SQLException {
    FreeBcp bcp = new FreeBcp(rig.databases().target(), rig.directory());
    List<Comparison> comparisons = new ArrayList<>();
    for (Workload workload : effort.workloads()) {
      Dataset dataset = rig.databases().create(workload, effort.scaled(workload.rows()));
      // The first workload also meets cold JVMs.
      comparisons.add(
          compare(
              dataset, bcp, comparisons.isEmpty() ? 2 * effort.warmUps() - 1 : effort.warmUps()));
      found.accept(RouteTables.of(List.copyOf(comparisons)));
      rig.databases().drop(dataset);
    }
  }

  private Comparison compare(Dataset dataset, FreeBcp program, int warmUps)
      throws IOException, InterruptedException {
    Map<Format, Comparison.Audition> formats = warmUp(dataset, warmUps);
    Format fastest =
        formats.entrySet().stream()
            .filter(entry -> entry.getValue().cpuSeconds() != null)
            .min(Comparator.comparing(entry -> requireNonNull(entry.getValue().cpuSeconds())))
            .orElseThrow(() -> new IOException("BCP is exact in no format: " + formats))
            .getKey();
    List<Trial> arrow = new ArrayList<>();
    List<Trial> bcp = new ArrayList<>();
    List<Trial> barePipe = new ArrayList<>();
    for (int round = 0; round < effort.pairs(); round++) {
      for (String connection : Order.of(round, List.of(Services.ARROW, fastest.toString()))) {
        (connection.equals(Services.ARROW) ? arrow : bcp)
            .add(Trial.ofPipeline(rig, dataset, connection));
      }
      barePipe.add(Trial.ofBarePipe(rig, dataset, program));
      Effort.note(
          "%s, round %s of %s: Arrow %s s, BCP (%s) %s s, bare pipe %s s"
              .formatted(
                  dataset.workload(),
                  round + 1,
                  effort.pairs(),
                  Table.text(arrow.get(round).pipelineSeconds()),
                  fastest,
                  Table.text(bcp.get(round).pipelineSeconds()),
                  Table.text(barePipe.get(round).pipelineSeconds())));
    }
    return Comparison.of(dataset, fastest, formats, arrow, bcp, barePipe);
  }

  /** Runs Arrow and each of BCP's formats equally often. A format that fails once is out. */
  private Map<Format, Comparison.Audition> warmUp(Dataset dataset, int rounds)
      throws IOException, InterruptedException {
    Effort.note(dataset.workload() + ": warming up");
    Map<Format, Double> best = new EnumMap<>(Format.class);
    Map<Format, Comparison.Audition> auditions = new EnumMap<>(Format.class);
    for (int round = 0; round < rounds; round++) {
      Trial.ofPipeline(rig, dataset, Services.ARROW);
      for (Format format : Order.of(round, List.of(Format.values()))) {
        try {
          if (!auditions.containsKey(format)) {
            Trial trial = Trial.ofPipeline(rig, dataset, format.toString());
            best.merge(
                format, trial.dataFileCpuSeconds() + trial.cpu(Trial.BCP).orElseThrow(), Math::min);
          }
        } catch (IOException inexact) {
          auditions.put(format, new Comparison.Audition(null, inexact.getMessage()));
        }
      }
    }
    best.forEach(
        (format, seconds) -> auditions.putIfAbsent(format, new Comparison.Audition(seconds, null)));
    return auditions;
  }
}
