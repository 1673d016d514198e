package io.sealift.cli.operate;

import io.sealift.cli.Context;
import io.sealift.cli.Follower;
import io.sealift.journal.api.Operations;
import io.sealift.proto.json.RunDocument;
import picocli.CommandLine.Command;

@Command(
    name = "cancel",
    description = "Stop a run. If its rows were committed first, it succeeds.")
public final class CancelCommand extends RunAction {
  @Override
  RunDocument act(Operations operations) {
    return operations.cancel(run);
  }

  @Override
  Follower follower(Operations operations, Context context) {
    return Follower.onlooker(operations, context);
  }
}
