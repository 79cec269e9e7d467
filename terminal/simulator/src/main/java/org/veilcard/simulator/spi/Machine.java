package org.veilcard.simulator.spi;

import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.veilcard.simulator.meter.WorkCounter;

/**
 * One simulated chip with the application installed: the seam between the platforms. A new machine
 * is blank and powered. It knows nothing of files, links or prices.
 */
public interface Machine extends Closeable {
  /** Powers up afresh: clears RAM and the selection. Randomness and a pending cut stay. */
  void reset() throws IOException;

  /**
   * Runs one command APDU and returns the response with its status word.
   *
   * @param counter receives the card's work, but not the APDU, byte and frame terms of the link
   * @throws PowerCutException at the cut; {@link #save} then gives what the next power-up finds
   */
  byte[] process(byte[] command, WorkCounter counter) throws IOException;

  /** A copy of persistent memory, in named sections. */
  Map<String, byte[]> save() throws IOException;

  /**
   * Replaces persistent memory with what {@link #save} gave, then resets.
   *
   * @throws IllegalArgumentException if a section is unknown or of another size; the message is a
   *     clause that names it
   */
  void load(Map<String, byte[]> sections) throws IOException;

  /** Queues bytes for the card's next random draws. When they run out, the generator resumes. */
  void supplyRandom(byte[] bytes) throws IOException;

  /** Replaces the generator with a repeatable one. */
  void seedRandom(long seed) throws IOException;

  /**
   * Arms one power cut, right after that many more persistent writes; 0 disarms it.
   *
   * @param torn whether that write, if it is not atomic, is left half finished
   */
  void cutPowerAfter(long writes, boolean torn) throws IOException;

  /** How many persistent writes commands have made on this machine. Each is a cut point. */
  long persistentWrites() throws IOException;

  /** For each written section or key, how often each of its cells has been written. */
  Map<String, int[]> wear() throws IOException;

  /**
   * Whether counts of executed code are those of the documented figures. The blocks of a C program
   * depend on the compiler that this computer has.
   */
  default boolean countsCodeAsDocumented() throws IOException {
    return true;
  }

  /** The bytes of persistent memory that the application's data takes, without its code. */
  default int claimedPersistentBytes() throws IOException {
    return save().values().stream().mapToInt(section -> section.length).sum();
  }

  /** The uncaught throwable behind the latest {@code 6F00}. */
  default Optional<Throwable> lastFault() {
    return Optional.empty();
  }
}
