package org.veilcard.ticketing.gate;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.CardReader;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code veilcard-gate} command, which is all that a gate's computer needs. */
@Command(
    name = "veilcard-gate",
    description = "Be a gate: wait on a reader, say open or why not, and sync when possible.",
    sortOptions = false)
public final class GateProgram implements Callable<Integer> {
  // The same exit statuses as the veilcard command's.
  private static final int BAD_INPUT = 2;
  private static final int READER_OR_LINK_FAILED = 3;

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "GATE", description = "The folder from 'veilcard pilot gates add'.")
  private Path folder;

  @ArgGroup(multiplicity = "1")
  private Mode mode;

  static final class Mode {
    @Option(
        names = "--reader",
        paramLabel = "NAME",
        description = "Serve this PC/SC reader until stopped.")
    private @Nullable String reader;

    @Option(names = "--sync", description = "Only sync, once.")
    boolean sync;
  }

  @Option(
      names = "--resend",
      description = "Send the last 30 days again, to an office restored from a backup.")
  private boolean resend;

  @Option(names = "--json", description = "Print each event as a line of JSON.")
  private boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private GateProgram() {}

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new GateProgram())
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(
            (e, command, parsed) -> {
              if (!(e instanceof IllegalArgumentException || e instanceof IOException)) {
                throw e;
              }
              command.getErr().println("veilcard-gate: " + e.getMessage());
              return e instanceof IOException ? READER_OR_LINK_FAILED : BAD_INPUT;
            });
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    try (FareGate gate = new FareGate(new GateFolder(folder), InstantSource.system())) {
      if (resend) {
        gate.journal().resendAll();
      }
      if (mode.reader != null) {
        CardReader reader = CardReader.named(mode.reader);
        new ReaderLoop(gate, reader, signal -> out.println(signal.line(json)), err::println)
            .run(UnaryOperator.identity());
      } else {
        long waiting = gate.journal().backlog();
        gate.sync();
        out.println(
            json
                ? JsonNodeFactory.instance.objectNode().put("sent", waiting)
                : "Synced. Records sent: " + waiting + ".");
      }
    }
    return 0;
  }
}
