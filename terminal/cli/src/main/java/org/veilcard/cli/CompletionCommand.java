package org.veilcard.cli;

import org.veilcard.cli.common.Subcommand;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = {
      "Print tab completion for bash and zsh.",
      "Use it with: source <(veilcard completion)"
    })
final class CompletionCommand extends Subcommand {
  @Override
  protected void run() {
    String script =
        AutoComplete.bash("veilcard", Veilcard.commandLine(io(), CommandLine.defaultFactory(), ""));
    io().out().print(script);
  }
}
