package org.veilcard.simulator.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Exchange;
import org.veilcard.card.Transport;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.internal.meter.Chip;
import org.veilcard.simulator.internal.meter.Cost;
import org.veilcard.simulator.internal.meter.Link;
import org.veilcard.simulator.internal.meter.Meter;

/**
 * A {@link Machine} with its power, link, prices and file: all that stands behind the public {@code
 * SimulatedCard}, with the knobs that only this project's tests and tools turn.
 */
public final class VirtualCard implements Transport {
  private static final Chip J3R180 = Chip.load("j3r180");
  private static final Chip SLE78 = Chip.load("sle78");

  private final CardSpec spec;
  private final Machine machine;
  private final @Nullable CardFile file;
  private final T0Link t0 = new T0Link();
  private Counter observer = (function, term, count) -> {};
  private Meter meter;
  private Cost lastCost = Cost.ZERO;
  private long savedWrites;
  private boolean powered = true;
  private boolean closed;

  private VirtualCard(CardSpec spec, Machine machine, @Nullable CardFile file) throws IOException {
    this.spec = spec;
    this.machine = machine;
    this.file = file;
    savedWrites = machine.persistentWrites();
    boolean contactless = spec.platform() == Platform.JAVA_CARD && !spec.has(Quirk.T0);
    meter = new Meter(usualChip(), contactless ? Link.ISO14443_424 : Link.CONTACT);
  }

  /** A blank card in memory. */
  public static VirtualCard blank(CardSpec spec) throws IOException {
    return around(Machines.start(spec), spec);
  }

  /** A card in memory around a machine that the caller made, as for another applet. */
  public static VirtualCard around(Machine machine, CardSpec spec) throws IOException {
    return new VirtualCard(spec, machine, null);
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
    VirtualCard copy = around(restore(new CardImage(spec, machine.save())), spec);
    copy.priceAs(meter.chip(), meter.link());
    return copy;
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

  /**
   * Passes every later count of the card's own work to this observer, in place of the previous one.
   */
  public void observe(Counter counter) {
    observer = counter;
  }

  public void priceAs(String chip, String link) {
    priceAs(Chip.load(chip), Link.of(link));
  }

  /** Refuses now what would otherwise fail in mid-command, after the card has changed. */
  public void priceAs(Chip chip, Link link) {
    if (chip.runsBytecode() != (spec.platform() == Platform.JAVA_CARD)) {
      throw new IllegalArgumentException(
          "The chip %s is of another platform than this card. Try %s."
              .formatted(chip.name(), usualChip().name()));
    }
    if (link.contactless() && !chip.prices().containsKey("byte_14443_" + link.id())) {
      throw new IllegalArgumentException(
          "The chip %s has no prices for the link %s. Try contact."
              .formatted(chip.name(), link.id()));
    }
    meter = new Meter(chip, link);
  }

  /** The chip and the link behind the modelled times. */
  public Meter meter() {
    return meter;
  }

  /** The counts and the profile of the latest exchange, with those of the link. */
  public Cost lastCost() {
    return lastCost;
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
    meter.discard();
    // The power stays off unless the command ends and its writes reach the file.
    powered = false;
    byte[] response;
    try {
      response = carry(command, this::count);
    } finally {
      saveIfWritten();
    }
    powered = true;
    lastCost = meter.endExchange(command, response);
    return new Exchange(command, response, lastCost.timing());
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

  private Chip usualChip() {
    return spec.platform() == Platform.JAVA_CARD ? J3R180 : SLE78;
  }

  private void count(String function, String term, long count) {
    meter.add(function, term, count);
    observer.add(function, term, count);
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
