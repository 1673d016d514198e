package io.sealift.core.run;

import io.sealift.core.failure.Failure;
import io.sealift.core.manifest.TableName;
import io.sealift.core.manifest.Window;
import io.sealift.core.receipt.Receipt;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run as its requester sees it.
 *
 * @param version rises with every change
 * @param connection the target's
 * @param failures why the run failed, or what it is waiting out
 * @param busy whether work remains, as cleanup does for a while after a failure
 * @param stalledOn why settlement, evidence or cleanup last failed. They are repeated for ever.
 */
public record RunStatus(
    String run,
    long version,
    String transfer,
    String key,
    String connection,
    TableName target,
    @Nullable Window window,
    boolean takeOver,
    RunState state,
    Progress progress,
    Timings timings,
    @Nullable Receipt receipt,
    List<Failure> failures,
    List<String> notes,
    boolean busy,
    @Nullable Failure stalledOn) {

  public boolean stalled() {
    return stalledOn != null;
  }

  /** What matters most comes first: while a run goes on, that is what holds it up. */
  public List<Failure> problems() {
    Stream<Failure> stall = Stream.ofNullable(stalledOn);
    return (state.hasEnded()
            ? Stream.concat(failures.stream(), stall)
            : Stream.concat(stall, failures.stream()))
        .distinct()
        .toList();
  }
}
