package org.veilcard.cli.flash;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.veilcard.cli.common.Failure;

/** Reads the small files that go onto a card. */
final class BinaryFile {
  private static final int MAX_BYTES = 1 << 20;

  private BinaryFile() {}

  static byte[] read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw Failure.usage("There is no file " + file + ". Check the path.");
    }
    if (Files.size(file) > MAX_BYTES) {
      throw Failure.usage(file + " is over 1 MB, more than any card holds. Check the path.");
    }
    return Files.readAllBytes(file);
  }
}
