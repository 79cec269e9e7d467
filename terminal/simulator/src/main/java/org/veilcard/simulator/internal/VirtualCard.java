package org.veilcard.simulator.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Exchange;
import org.veilcard.card.Timing;
import org.veilcard.card.Transport;

/**
 * A {@link Machine} with its power, link, prices and file: all that stands behind the public {@code
 * SimulatedCard}, with the knobs that only this project's tests and tools turn.
 */
public final class VirtualCard implements Transport {
  private final CardSpec spec;
  private final Machine machine;
  private final @Nullable CardFile file;
  private final T0Link t0 = new T0Link();
  private Counter observer = (function, term, count) -> {};
  private long savedWrites;
  private boolean powered = true;
  private boolean closed;

  private VirtualCard(CardSpec spec, Machine machine, @Nullable CardFile file) throws IOException {
    this.spec = spec;
    this.machine = machine;
    this.file = file;
    savedWrites = machine.persistentWrites();
  }

  /** A blank card in memory. */
  public static VirtualCard blank(CardSpec spec) throws IOException {
    return new VirtualCard(spec, Machines.start(spec), null);
  }

  /** A blank card in a new file. */
  public static VirtualCard create(Path path, CardSpec spec) throws IOException {
    Machine machine = Machines.start(spec);
    try {
      CardFile file = CardFile.create(path, new CardImage(spec, machine.save()));
      return new VirtualCard(spec, machine, file);
    } catch (IOException | RuntimeException e) {
      machine.close();
      throw e;
    }
  }

  /** The card in a file. */
  public static VirtualCard open(Path path) throws IOException {
    CardFile file = CardFile.open(path);
    try {
      CardImage image = file.read();
      return new VirtualCard(image.spec(), restore(image), file);
    } catch (IllegalArgumentException e) {
      file.close();
      throw file.misfit(e);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** A freshly reset card in memory with this card's persistent state, secrets and all. */
  public VirtualCard copy() throws IOException {
    return new VirtualCard(spec, restore(new CardImage(spec, machine.save())), null);
  }

  private static Machine restore(CardImage image) throws IOException {
    Machine machine = Machines.start(image.spec());
    try {
      machine.load(image.sections());
      return machine;
    } catch (IOException | RuntimeException e) {
      machine.close();
      throw e;
    }
  }

  public CardSpec spec() {
    return spec;
  }

  /** The chip, for supplied randomness, snapshots, write counts and faults. */
  public Machine machine() {
    return machine;
  }

  /** Passes every later count to this observer, in place of the previous one. */
  public void observe(Counter counter) {
    observer = counter;
  }

  public void priceAs(String chip, String link) {
    throw new UnsupportedOperationException("This build has no meter.");
  }

  /** See {@link Machine#cutPowerAfter}. */
  public void cutPowerAfter(long writes, boolean torn) {
    if (writes < 0) {
      throw new IllegalArgumentException("A cut cannot come after " + writes + " writes.");
    }
    try {
      machine.cutPowerAfter(writes, torn);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void pull() {
    powered = false;
  }

  public void reset() throws IOException {
    requireOpen();
    machine.reset();
    t0.reset();
    powered = true;
  }

  @Override
  public Exchange transmit(byte[] command) throws IOException {
    requireOpen();
    if (!powered) {
      throw new PowerCutException();
    }
    long start = System.nanoTime();
    // The power stays off unless the command ends and its writes reach the file.
    powered = false;
    byte[] response;
    try {
      response = carry(command, observer);
    } finally {
      saveIfWritten();
    }
    powered = true;
    return new Exchange(
        command, response, new Timing(Timing.Basis.SIMULATOR, (System.nanoTime() - start) / 1e6, 0));
  }

  @Override
  public boolean carriesExtendedLength() {
    return spec.carriesExtendedLength();
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try {
      machine.close();
    } finally {
      if (file != null) {
        file.close();
      }
    }
  }

  private byte[] carry(byte[] command, Counter counter) throws IOException {
    return spec.has(Quirk.T0)
        ? t0.process(machine, command, counter)
        : machine.process(command, counter);
  }

  private void saveIfWritten() throws IOException {
    if (file != null && machine.persistentWrites() != savedWrites) {
      file.save(new CardImage(spec, machine.save()));
      savedWrites = machine.persistentWrites();
    }
  }

  private void requireOpen() throws IOException {
    if (closed) {
      throw new IOException("The simulated card is closed.");
    }
  }
}
