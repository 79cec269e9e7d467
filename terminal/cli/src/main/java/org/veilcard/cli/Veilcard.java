package org.veilcard.cli;

import java.io.Console;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.veilcard.cli.bench.BenchCommand;
import org.veilcard.cli.bench.CompareCommand;
import org.veilcard.cli.card.ApduCommand;
import org.veilcard.cli.card.CardCommand;
import org.veilcard.cli.card.ReadersCommand;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.Keyboard;
import org.veilcard.cli.common.PinPrompts;
import org.veilcard.cli.common.PlatformName;
import org.veilcard.cli.credential.DemoCommand;
import org.veilcard.cli.credential.InspectorCommand;
import org.veilcard.cli.credential.IssueCommand;
import org.veilcard.cli.credential.IssuerCommand;
import org.veilcard.cli.credential.PrepareCommand;
import org.veilcard.cli.credential.ShowCommand;
import org.veilcard.cli.credential.VerifyCommand;
import org.veilcard.cli.flash.FlashCommand;
import org.veilcard.cli.pilot.PilotCommand;
import org.veilcard.cli.remote.ServerCommand;
import org.veilcard.cli.remote.WalletCommand;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.Scheme;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.IFactory;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code veilcard} command. */
@Command(
    name = "veilcard",
    description = "Anonymous credentials on smart cards. Start with 'veilcard demo'.",
    scope = ScopeType.INHERIT,
    sortOptions = false,
    sortSynopsis = false,
    abbreviateSynopsis = true,
    usageHelpAutoWidth = false,
    usageHelpWidth = 100,
    synopsisSubcommandLabel = "COMMAND",
    versionProvider = Veilcard.Version.class)
public final class Veilcard {
  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          CardCommand.class,
          IssuerCommand.class,
          InspectorCommand.class,
          OperatorCommand.class,
          IssueCommand.class,
          PrepareCommand.class,
          ShowCommand.class,
          VerifyCommand.class,
          ApduCommand.class,
          BenchCommand.class,
          CompareCommand.class,
          ReadersCommand.class,
          FlashCommand.class,
          ServerCommand.class,
          WalletCommand.class,
          PilotCommand.class,
          CompletionCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Veilcard() {}

  /** Runs a command and exits with its status. */
  @SuppressWarnings("SystemConsoleNull")
  public static void main(String[] args) {
    Console console = System.console();
    Charset charset = console == null ? StandardCharsets.UTF_8 : console.charset();
    PrintWriter out = new PrintWriter(System.out, true, charset);
    PrintWriter err = new PrintWriter(System.err, true, charset);
    System.exit(
        run(
            new Io(out, err, System.getenv(), Keyboard.system()),
            CommandLine.defaultFactory(),
            args));
  }

  /** Runs a command in this process, and returns its exit status. */
  static int run(Io io, IFactory factory, String... args) {
    if (Arrays.stream(args).anyMatch(arg -> arg.contains("\uFFFD"))) {
      return io.fail(
          Failure.usage("An argument is not text in this locale's encoding. Use a UTF-8 locale."));
    }
    CommandLine line = commandLine(io, factory, args.length == 0 ? "" : args[0]);
    int status = line.execute(args.length == 0 ? new String[] {"--help"} : args);
    io.out().flush();
    return args.length == 0 ? Failure.USAGE : status;
  }

  /** Reading every command's annotations is slow, so a command that is named is set up alone. */
  static CommandLine commandLine(Io io, IFactory factory, String first) {
    CommandLine line = new CommandLine(new Veilcard(), factory).addMixin(Io.MIXIN, io);
    List<Class<?>> named = COMMANDS.stream().filter(type -> name(type).equals(first)).toList();
    (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
    return line.setOut(io.out())
        .setErr(io.err())
        .setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(Scheme.class, Scheme::parse)
        .registerConverter(PlatformName.class, PlatformName::parse)
        .setParameterExceptionHandler((e, args) -> io.failToParse(misuse(e), args))
        .setExecutionExceptionHandler((e, command, parsed) -> io.fail(Failure.of(e)));
  }

  private static String name(Class<?> command) {
    return command.getAnnotation(Command.class).name();
  }

  private static Failure misuse(ParameterException e) {
    CommandLine command = e.getCommandLine();
    String next =
        command.getSubcommands().isEmpty()
            ? "See '" + command.getCommandSpec().qualifiedName() + " --help'."
            : "Choose from " + String.join(", ", command.getSubcommands().keySet()) + ".";
    if (e instanceof UnmatchedArgumentException unmatched) {
      return unknown(unmatched, next);
    }
    String cause =
        e.getCause() instanceof BadInputException bad ? bad.getMessage() : e.getMessage();
    return Failure.usage(cause + "\n" + next);
  }

  private static Failure unknown(UnmatchedArgumentException e, String next) {
    String word = e.getUnmatched().isEmpty() ? "" : e.getUnmatched().get(0);
    if (word.matches("--([a-z]+-)?pin(=.*)?")) {
      return Failure.usage(
          "PINs are never arguments, which other users can see.\nType them at the prompt, or set %s and %s."
              .formatted(PinPrompts.USER, PinPrompts.ADMIN));
    }
    List<String> similar = e.getSuggestions();
    String guess = similar.isEmpty() ? "" : " Did you mean '" + similar.get(0) + "'?";
    return Failure.usage("Unknown argument " + Choices.quote(word) + "." + guess + "\n" + next);
  }

  /** The version in the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Veilcard.class.getPackage().getImplementationVersion();
      return new String[] {"veilcard " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
