package org.veilcard.simulator.internal.multos;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The host's gcc or clang, and the steps that make a stand-in with it. {@code card-multos/Makefile}
 * takes the same steps for the fuzzer and the 16-bit build.
 *
 * @param command the program, with the flags for every step
 * @param version what it says of itself
 */
record Compiler(List<String> command, String version) {
  private static final Pattern SPACES = Pattern.compile("\\s+");

  /** The compiler that a property or {@code CC} names, or else the first usual one that runs. */
  static Compiler find() throws IOException {
    String chosen =
        System.getProperty("veilcard.multos.cc", System.getenv().getOrDefault("CC", ""));
    return firstOf(chosen.isBlank() ? List.of("cc", "gcc", "clang") : List.of(chosen));
  }

  static Compiler firstOf(List<String> candidates) throws IOException {
    IOException missing =
        new IOException(
            ("The simulated MULTOS card needs a C compiler, and none ran (tried %s). Install gcc"
                    + " or clang, or name one in CC.")
                .formatted(String.join(", ", candidates)));
    for (String candidate : candidates) {
      List<String> command = words(candidate);
      try {
        return new Compiler(command, run(Path.of("."), command, words("--version")));
      } catch (IOException e) {
        missing.addSuppressed(e);
      }
    }
    throw missing;
  }

  /** Builds in an empty folder, and returns the program there. */
  Path build(Sources sources, List<String> defines, Path folder) throws IOException {
    sources.writeTo(folder);
    List<String> card =
        new ArrayList<>(words("-std=c89 -w -I. -Isrc -Ihost/include -Dmain=standinCardMain"));
    card.addAll(defines);
    sources.units("src").forEach(unit -> card.addAll(List.of("-include", unit)));

    // Windows needs the suffix, and nothing else minds it.
    run(folder, command, words("-std=c99 host/cardmap.c -o cardmap.exe"));
    run(folder, command, card, words("-E -DSTANDIN_FIRST_PASS host/card.c -o card.i"));
    run(folder, List.of(folder.resolve("cardmap.exe").toString(), "card.i", "card_map.h"));
    run(folder, command, card, words(meterFlags() + " -c host/card.c -o card.o"));
    run(
        folder,
        command,
        words("-std=c99 -O1 -fno-omit-frame-pointer card.o host/pipe.c -o standin.exe"),
        sources.units("host/standin"));
    return folder.resolve("standin.exe");
  }

  /** Undoes the hardening that some systems add, which would lengthen the card's blocks. */
  private String meterFlags() {
    return "-O0 -fno-builtin -fno-stack-protector -fno-omit-frame-pointer -fsanitize-coverage="
        + (version.contains("clang") ? "bb,no-prune,trace-pc" : "trace-pc");
  }

  private static List<String> words(String line) {
    return SPACES.splitAsStream(line.strip()).toList();
  }

  @SafeVarargs
  private static String run(Path folder, List<String>... parts) throws IOException {
    List<String> line = new ArrayList<>();
    for (List<String> part : parts) {
      line.addAll(part);
    }
    Process process =
        new ProcessBuilder(line).directory(folder.toFile()).redirectErrorStream(true).start();
    try (InputStream in = process.getInputStream()) {
      process.getOutputStream().close();
      String output = new String(in.readAllBytes(), UTF_8).strip();
      if (process.waitFor() != 0) {
        throw new IOException(
            "The simulated MULTOS card could not be built with %s:%n%s"
                .formatted(line.get(0), output));
      }
      return output;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Building the MULTOS card was interrupted.");
    } finally {
      process.destroy();
    }
  }
}
