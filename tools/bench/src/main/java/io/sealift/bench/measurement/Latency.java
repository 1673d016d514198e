package io.sealift.bench.measurement;

import io.sealift.bench.report.Goal;
import io.sealift.bench.report.Section;
import io.sealift.bench.report.Verdict;
import io.sealift.bench.rig.Rig;
import io.sealift.bench.rig.Services;
import io.sealift.bench.statistics.Estimate;
import io.sealift.bench.workload.Dataset;
import io.sealift.bench.workload.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What a transfer costs when its rows cost next to nothing. */
record Latency(Estimate visibilitySeconds, Estimate pipelineSeconds, List<Trial> trials) {
  private static final int ROWS = 1_000;

  static Section measure(Rig rig, Effort effort) throws IOException, InterruptedException {
    Dataset dataset = rig.databases().create(Workload.NARROW, ROWS);
    List<Trial> trials = new ArrayList<>();
    for (int round = -effort.warmUps(); round < effort.pairs(); round++) {
      Trial trial = Trial.ofPipeline(rig, dataset, Services.ARROW);
      if (round >= 0) {
        trials.add(trial);
      }
    }
    rig.databases().drop(dataset);
    Estimate pipeline = Estimate.of(trials, Trial::pipelineSeconds);
    return new Section(
        new Latency(Estimate.of(trials, Trial::visibilitySeconds), pipeline, trials),
        List.of(),
        new Verdict(Goal.LATENCY, pipeline + " s", pipeline.median() < 2));
  }
}
