package io.sealift.bench.measurement;

import io.sealift.bench.bcp.Format;
import io.sealift.bench.rig.Services;
import io.sealift.bench.statistics.Paired;
import io.sealift.bench.workload.Dataset;
import io.sealift.bench.workload.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The three arms on one workload. The trials at one index are of one round, and Arrow was first in
 * the even rounds.
 *
 * @param stageCpuOverBcp null if BCP was too quick for the kernel's count of CPU time
 */
record Comparison(
    Workload workload,
    long rows,
    Format bcpFormat,
    Map<Format, Audition> formats,
    Paired visibilitySeconds,
    Paired pipelineSeconds,
    Paired pipelineOverBarePipe,
    @Nullable Paired stageCpuOverBcp,
    @Nullable String reason,
    List<Trial> arrow,
    List<Trial> bcp,
    List<Trial> barePipe) {

  /**
   * How one of BCP's formats did in the warm-up.
   *
   * @param cpuSeconds the least that its files and freebcp took. The server is sent the same rows
   *     in either format, so this is all the difference, and it is far steadier than a whole run's
   *     time.
   * @param reason why the format is not exact
   */
  record Audition(@Nullable Double cpuSeconds, @Nullable String reason) {}

  static Comparison of(
      Dataset dataset,
      Format format,
      Map<Format, Audition> formats,
      List<Trial> arrow,
      List<Trial> bcp,
      List<Trial> barePipe) {
    List<Double> bcpCpu = each(bcp, trial -> trial.cpu(Trial.BCP).orElseThrow());
    List<Double> stageCpu =
        each(
            arrow,
            trial ->
                Services.STAGES.stream()
                    .mapToDouble(stage -> trial.cpu(stage).orElseThrow())
                    .sum());
    boolean counted = !bcpCpu.contains(0.0);
    return new Comparison(
        dataset.workload(),
        dataset.rows(),
        format,
        formats,
        Paired.of(each(arrow, Trial::visibilitySeconds), each(bcp, Trial::visibilitySeconds)),
        Paired.of(each(arrow, Trial::pipelineSeconds), each(bcp, Trial::pipelineSeconds)),
        Paired.of(each(arrow, Trial::pipelineSeconds), each(barePipe, Trial::pipelineSeconds)),
        counted ? Paired.of(stageCpu, bcpCpu) : null,
        counted ? null : "BCP took less than a tick of CPU time.",
        arrow,
        bcp,
        barePipe);
  }

  private static List<Double> each(List<Trial> trials, Function<Trial, Double> figure) {
    return trials.stream().map(figure).toList();
  }

  /** The trials, by the arm's name. */
  Map<String, List<Trial>> arms() {
    Map<String, List<Trial>> arms = new LinkedHashMap<>();
    arms.put("Arrow", arrow);
    arms.put("BCP", bcp);
    arms.put("Bare pipe", barePipe);
    return arms;
  }
}
