package org.veilcard.cli.flash;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Io;

/**
 * Runs the user's GlobalPlatformPro. A few wrong keys lock a card for good, so gp is never left to
 * fall back on its test key, and its first failure is final.
 */
final class GlobalPlatform {
  private static final String KEY = "GP_KEY";
  private static final List<String> SEPARATE_KEYS =
      List.of("GP_KEY_ENC", "GP_KEY_MAC", "GP_KEY_DEK");
  private static final String TEST_KEY = "404142434445464748494A4B4C4D4E4F";

  /** Versions are dates, with two digits for the year. The earliest ones were 0.x.y. */
  private static final Pattern VERSION =
      Pattern.compile("GlobalPlatformPro v?((\\d\\d?)\\.(\\d\\d?)\\.(\\d\\d?)|development)");

  private static final int FIRST_TO_READ_KEYS = 20_06_19;

  private final Io io;
  private final @Nullable Path program;
  private final String reader;
  private final boolean testKey;

  /** Without a {@code program}, gp is looked for on the PATH. */
  GlobalPlatform(Io io, @Nullable Path program, String reader, boolean testKey) {
    this.io = io;
    this.program = program;
    this.reader = reader;
    this.testKey = testKey;
  }

  /** Refuses to go on without exactly one choice of key, or without a gp that will use it. */
  void requireReady() throws IOException {
    long separate = SEPARATE_KEYS.stream().filter(name -> io.variable(name).isPresent()).count();
    long choices =
        Stream.of(testKey, io.variable(KEY).isPresent(), separate > 0).filter(b -> b).count();
    if (choices != 1 || separate % SEPARATE_KEYS.size() != 0) {
      throw Failure.usage(
          "Give the card's GlobalPlatform key in exactly one way, as a wrong one can lock the card.\n"
              + "Set GP_KEY, or GP_KEY_ENC, GP_KEY_MAC and GP_KEY_DEK, or add --test-key if the"
              + " seller says that the card has 4041...4F.");
    }
    requireVersionThatReadsKeys();
  }

  private void requireVersionThatReadsKeys() throws IOException {
    Process process = start(List.of("--version"), false);
    Matcher found = VERSION.matcher(String.join("\n", output(process)));
    // Only builds that are much newer than the oldest good one call themselves "development".
    if (!found.find() || (found.group(2) != null && number(found) < FIRST_TO_READ_KEYS)) {
      throw Failure.usage(
          (found.reset().find()
                  ? "GlobalPlatformPro " + found.group(1) + " is too old"
                  : locate() + " does not say which GlobalPlatformPro it is, and may be too old")
              + " to read the key from GP_KEY. It would try the test key, which can lock the card.\n"
              + "Get the current gp.jar from github.com/martinpaljak/GlobalPlatformPro.");
    }
  }

  private static int number(Matcher version) {
    return IntStream.of(2, 3, 4)
        .map(group -> Integer.parseInt(version.group(group)))
        .reduce(0, (sum, part) -> 100 * sum + part);
  }

  /** The call as a person would type it. */
  String describe(List<String> arguments) {
    return String.join(
        " ",
        Stream.concat(Stream.of("gp", "--reader", reader), arguments.stream())
            .map(
                word -> word.matches("[\\w./:=-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
            .toList());
  }

  /** Runs gp once, and returns its output. Keys travel in the environment, never as arguments. */
  List<String> run(List<String> arguments) throws IOException {
    io.note("Running " + describe(arguments));
    Process process =
        start(Stream.concat(Stream.of("--reader", reader), arguments.stream()).toList(), true);
    List<String> output = output(process);
    if (process.onExit().join().exitValue() != 0) {
      throw GpException.of(arguments.get(0), output);
    }
    return output;
  }

  private Process start(List<String> arguments, boolean withKeys) throws IOException {
    Path gp = locate();
    List<String> command = new ArrayList<>();
    if (gp.toString().endsWith(".jar")) {
      command.addAll(
          List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-jar"));
    }
    command.add(gp.toAbsolutePath().toString());
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    Map<String, String> environment = builder.environment();
    environment.clear();
    environment.putAll(io.environment());
    environment
        .keySet()
        .removeIf(name -> name.startsWith(KEY) && (!withKeys || io.variable(name).isEmpty()));
    environment.keySet().removeIf(name -> name.startsWith("VEILCARD_"));
    if (testKey && withKeys) {
      environment.put(KEY, TEST_KEY);
    }
    Process process = builder.start();
    process.getOutputStream().close();
    return process;
  }

  private static List<String> output(Process process) throws IOException {
    return new String(process.getInputStream().readAllBytes(), Charset.defaultCharset())
        .lines()
        .toList();
  }

  private Path locate() {
    Stream<Path> candidates =
        program != null
            ? Stream.of(program)
            : Stream.of(
                    io.variable("PATH")
                        .or(() -> io.variable("Path"))
                        .orElse("")
                        .split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .flatMap(
                    folder ->
                        Stream.of("gp", "gp.exe", "gp.jar").map(name -> Path.of(folder, name)));
    return candidates
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(
            () ->
                Failure.usage(
                    "GlobalPlatformPro is not "
                        + (program == null ? "on the PATH" : "at " + program)
                        + ".\nGet gp.jar from github.com/martinpaljak/GlobalPlatformPro and name it with --gp."));
  }
}
