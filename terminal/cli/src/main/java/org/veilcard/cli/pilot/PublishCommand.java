package org.veilcard.cli.pilot;

import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "publish",
    description = "Write the public keys against which riders audit their cards.")
final class PublishCommand extends FolderCommand {
  @Parameters(index = "1", paramLabel = "OUT", description = "A new folder.")
  private Path out;

  @Override
  protected void run() {
    pilot().publish(out);
    io().result(
            Map.of("folder", out.toString()),
            out + " holds no secret. Put it where every rider gets the same copy.");
  }
}
