package io.sealift.cli.operate;

import io.sealift.cli.Context;
import io.sealift.cli.ExitStatus;
import io.sealift.cli.Subcommand;
import io.sealift.cli.screen.RunView;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Show a run.")
public final class ShowCommand extends Subcommand {
  @Parameters(paramLabel = "RUN", description = "The run's id.")
  String run = "";

  @Override
  protected ExitStatus execute(Context context) {
    try (Venue venue = new Venue(context)) {
      return RunView.conclude(context.screen(), venue.look().show(run), Optional.empty());
    }
  }
}
