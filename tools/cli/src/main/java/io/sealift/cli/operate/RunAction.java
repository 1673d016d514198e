package io.sealift.cli.operate;

import io.sealift.cli.Context;
import io.sealift.cli.ExitStatus;
import io.sealift.cli.Follower;
import io.sealift.cli.Subcommand;
import io.sealift.cli.screen.RunView;
import io.sealift.journal.api.Operations;
import io.sealift.proto.json.RunDocument;
import java.util.Optional;
import picocli.CommandLine.Parameters;

/** A command that does something to one run, and follows it to its end. */
abstract class RunAction extends Subcommand {
  @Parameters(paramLabel = "RUN", description = "The run's id.")
  String run = "";

  abstract RunDocument act(Operations operations);

  abstract Follower follower(Operations operations, Context context);

  @Override
  protected ExitStatus execute(Context context) {
    try (Venue venue = new Venue(context)) {
      RunDocument last = follower(venue.look(), context).follow(venue.order(this::act));
      return RunView.conclude(context.screen(), last, Optional.empty());
    }
  }
}
