package org.veilcard.cli.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.Text;

/** What the timing commands do alike with their options. */
final class BenchOptions {
  private BenchOptions() {}

  static void save(Io io, Path file, String text) throws IOException {
    Files.writeString(file, text);
    io.note("Wrote " + Text.printable(file) + ".");
  }

  /** Finds a mistyped path before the work, and not after it. */
  static void requireWritable(Path file) {
    Path folder = file.toAbsolutePath().resolveSibling(".");
    if (Files.isDirectory(file) || !Files.isWritable(Files.exists(file) ? file : folder)) {
      throw Failure.usage("Cannot write " + file + ". Name a file in a folder that exists.");
    }
  }

  static void requireRange(String option, int value, int least, int most) {
    if (value < least || value > most) {
      throw Failure.usage("%s takes %s to %s, not %s.".formatted(option, least, most, value));
    }
  }
}
