package org.veilcard.cli.flash;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.veilcard.cli.common.Failure;

/** A MULTOS application load unit (ALU): a chip number, then its parts, each after its length. */
final class LoadUnit {
  private static final int CHIP_NUMBER_BYTES = 8;

  /** The parts in the order of the file, with the instructions that load them. */
  enum Part {
    CODE(0x24),
    STATIC(0x26),
    DIR(0x20),
    FCI(0x22),
    SIGNATURE(0x28),
    KTU(0x2A);

    final int instruction;

    Part(int instruction) {
      this.instruction = instruction;
    }
  }

  private final Map<Part, byte[]> parts = new EnumMap<>(Part.class);

  LoadUnit(Path file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(BinaryFile.read(file));
    try {
      bytes.get(new byte[CHIP_NUMBER_BYTES]);
      for (Part part : Part.values()) {
        byte[] content = new byte[bytes.getChar()];
        bytes.get(content);
        parts.put(part, content);
      }
    } catch (BufferUnderflowException e) {
      throw Failure.usage(file + " is cut short or is not an ALU. Build it again with 'make alu'.");
    }
  }

  byte[] part(Part part) {
    return Objects.requireNonNull(parts.get(part));
  }
}
