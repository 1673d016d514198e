package io.sealift.bench.measurement;

import io.sealift.bench.report.Goal;
import io.sealift.bench.report.Section;
import io.sealift.bench.report.Table;
import io.sealift.bench.report.Verdict;
import io.sealift.bench.rig.Rig;
import io.sealift.bench.rig.Stages;
import io.sealift.bench.statistics.Order;
import io.sealift.bench.statistics.Paired;
import io.sealift.bench.workload.Dataset;
import io.sealift.bench.workload.Workload;
import io.sealift.core.chunk.Draft;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The extractor against curl, which sends the same query and throws the reply away.
 *
 * @param curlOverExtractorSeconds whose ratio is the extractor's rate over curl's
 */
record ExtractorRate(
    long rows,
    long payloadBytes,
    Paired curlOverExtractorSeconds,
    List<Double> curl,
    List<Double> extractor) {
  private static final long ROWS = 5_000_000;

  static Section measure(Rig rig, Effort effort) throws IOException, InterruptedException {
    Dataset dataset = rig.databases().create(Workload.NARROW, effort.scaled(ROWS));
    Stages stages = new Stages(rig.databases(), dataset, rig.directory());
    List<Double> curl = new ArrayList<>();
    List<Double> extractor = new ArrayList<>();
    long bytes = 0;
    for (int round = -effort.warmUps(); round < effort.pairs(); round++) {
      for (boolean byCurl : Order.of(Math.abs(round), List.of(false, true))) {
        long start = System.nanoTime();
        List<Draft> drafts = List.of();
        if (byCurl) {
          rig.databases().clickHouse().discard(stages.contract().sourceQuery() + " FORMAT Native");
        } else {
          drafts = stages.extract();
        }
        if (round >= 0) {
          (byCurl ? curl : extractor).add((System.nanoTime() - start) / 1e9);
        }
        if (!byCurl && Stages.rows(drafts) != dataset.rows()) {
          throw new IOException("The extractor drafted " + Stages.rows(drafts) + " rows.");
        }
        bytes = Math.max(bytes, drafts.stream().mapToLong(draft -> draft.file().bytes()).sum());
        drafts.forEach(draft -> stages.store().delete(draft.file().key()));
      }
    }
    rig.databases().drop(dataset);
    Paired seconds = Paired.of(curl, extractor);
    return new Section(
        new ExtractorRate(dataset.rows(), bytes, seconds, curl, extractor),
        List.of(
            new Table(
                    "Seconds to read the narrow table:",
                    "Rows",
                    "MiB of payloads",
                    "curl",
                    "Extractor")
                .add(dataset.rows(), Table.mebibytes(bytes), seconds.first(), seconds.second())),
        new Verdict(Goal.EXTRACTOR, seconds.ratio().toString(), seconds.ratio().median() >= 0.5));
  }
}
