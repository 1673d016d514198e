package io.sealift.cli;

import io.sealift.cli.local.Follower;
import io.sealift.cli.local.Home;
import io.sealift.cli.local.Pipeline;
import io.sealift.cli.screen.RunView;
import io.sealift.core.manifest.Manifest;
import io.sealift.core.manifest.ManifestReader;
import io.sealift.core.run.RunRequest;
import io.sealift.core.run.RunStatus;
import io.sealift.proto.json.RunDocument;
import java.nio.file.Path;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Run one transfer in this process, resuming unfinished work.")
final class RunCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", description = "The manifest.")
  Path file = Path.of("");

  @Mixin RequestOptions options = new RequestOptions();

  @Override
  protected ExitStatus execute(Context context) {
    Manifest manifest = ManifestReader.read(file);
    // Someone is watching, so a server that is down is reported and not waited for.
    RunRequest request = options.trigger().request(manifest, Duration.ZERO);
    context.settings().connection(manifest.source().connection());
    context.settings().connection(manifest.target().connection());
    try (Home home = Home.enter(context);
        Pipeline pipeline = new Pipeline(home.directory(), context.settings())) {
      Follower follower = new Follower(pipeline, context);
      RunStatus status = follower.deliver(request);
      context.screen().result(RunDocument.of(status), () -> RunView.show(context.screen(), status, pipeline::evidence));
      follower.finishEarlierRuns();
      return ExitStatus.of(status);
    }
  }
}
