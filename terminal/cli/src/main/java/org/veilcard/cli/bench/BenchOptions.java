package org.veilcard.cli.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.Text;

/** What the timing commands do alike with their options. */
final class BenchOptions {
  private static final int START_BYTES = 80;

  /**
   * After any byte order mark: a page, a price list's comment, or the first name of a CSV header.
   */
  private static final Pattern REPORT =
      Pattern.compile("(?i)\\uFEFF?(<!DOCTYPE html|#|\"?[\\w ]+\"?,)");

  private BenchOptions() {}

  static void save(Io io, Path file, String text) throws IOException {
    Files.writeString(file, text);
    io.note("Wrote " + Text.printable(file) + ".");
  }

  /** Finds a mistyped path before the work, and not after it. Absent outputs are null. */
  static void requireWritable(@Nullable Path... outputs) throws IOException {
    Set<Path> seen = new HashSet<>();
    for (Path file : Stream.of(outputs).filter(Objects::nonNull).toList()) {
      Path folder = file.toAbsolutePath().resolveSibling(".");
      if (Files.isDirectory(file) || !Files.isWritable(Files.exists(file) ? file : folder)) {
        throw Failure.usage("Cannot write " + file + ". Name a file in a folder that exists.");
      }
      if (Files.isRegularFile(file) && !mayBeAReport(file)) {
        throw Failure.usage(file + " already exists and is not a report. Choose another name.");
      }
      if (!seen.add(file.toAbsolutePath().normalize())) {
        throw Failure.usage("Two outputs would go to " + file + ". Give each a name of its own.");
      }
    }
  }

  /** Cards, keys and proofs must not be replaced, and none of them begins as a report does. */
  private static boolean mayBeAReport(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(START_BYTES), StandardCharsets.UTF_8);
      return start.isEmpty() || REPORT.matcher(start).lookingAt();
    }
  }

  static void requireRange(String option, int value, int least, int most) {
    if (value < least || value > most) {
      throw Failure.usage("%s takes %s to %s, not %s.".formatted(option, least, most, value));
    }
  }
}
