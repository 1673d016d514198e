package io.sealift.core.run;

import io.sealift.core.failure.Failure;
import io.sealift.core.manifest.Window;
import io.sealift.core.receipt.Receipt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run as its requester sees it.
 *
 * @param version rises with every change
 * @param failures why the run failed; while it goes on, what it is waiting out
 * @param busy whether work remains, as cleanup does for a while after a failure
 * @param stalled whether settlement, evidence or cleanup has failed. It is repeated for ever.
 */
public record RunStatus(
    String run,
    long version,
    String transfer,
    String key,
    @Nullable Window window,
    RunState state,
    Progress progress,
    Timings timings,
    @Nullable Receipt receipt,
    List<Failure> failures,
    List<String> notes,
    boolean busy,
    boolean stalled) {}
