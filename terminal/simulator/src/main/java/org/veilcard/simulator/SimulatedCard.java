package org.veilcard.simulator;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Exchange;
import org.veilcard.card.Transport;
import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.Cost;
import org.veilcard.simulator.meter.Meter;
import org.veilcard.simulator.meter.ReaderLink;
import org.veilcard.simulator.meter.WorkCounter;
import org.veilcard.simulator.spi.Machine;
import org.veilcard.simulator.spi.PowerCutException;

/**
 * A card that runs the real card code on a simulated chip, in memory or kept in a file.
 *
 * <p>Every exchange carries a modelled time. Cards are independent of each other, and each is for
 * one thread at a time.
 */
public final class SimulatedCard implements Transport {
  private static final Chip J3R180 = Chip.load("j3r180");
  private static final Chip SLE78 = Chip.load("sle78");

  private final CardSpec spec;
  private final Machine machine;
  private final @Nullable CardFile file;
  private final CalibrationApplication calibration;
  private final T0Link t0 = new T0Link();
  private WorkCounter observer = (function, term, count) -> {};
  private Meter meter;
  private Cost lastCost = Cost.ZERO;
  private long savedWrites;
  private boolean powered = true;
  private boolean closed;

  private SimulatedCard(CardSpec spec, Machine machine, @Nullable CardFile file)
      throws IOException {
    this.spec = spec;
    calibration = new CalibrationApplication(spec);
    this.machine = machine;
    this.file = file;
    savedWrites = machine.persistentWrites();
    boolean contactless = spec.platform() == Platform.JAVA_CARD && !spec.has(Quirk.T0);
    meter = new Meter(usualChip(), contactless ? ReaderLink.ISO14443_424 : ReaderLink.CONTACT);
  }

  /** Returns a card in memory, with the application installed but not personalised. */
  public static SimulatedCard blank(Platform platform) throws IOException {
    return blank(CardSpec.of(platform));
  }

  /** Returns a blank card in memory that runs only the code of one profile. */
  public static SimulatedCard blank(Platform platform, Profile profile) throws IOException {
    return blank(CardSpec.of(platform).withProfile(profile));
  }

  /** Returns a blank card in memory that differs from the default one as the specification says. */
  public static SimulatedCard blank(CardSpec spec) throws IOException {
    return around(MachineProvider.startFor(spec), spec);
  }

  /** A card in memory around a machine that the caller made, as for another applet. */
  public static SimulatedCard around(Machine machine, CardSpec spec) throws IOException {
    return new SimulatedCard(spec, machine, null);
  }

  /**
   * Returns a blank card kept in a new file, which stays locked until {@link #close}.
   *
   * <p>The file holds the card's secrets, and going back to a copy reuses masks, which gives those
   * secrets away. It is for tests and demonstrations.
   *
   * @throws CardFileException if the file exists or cannot be made
   */
  public static SimulatedCard create(Path file, Platform platform) throws IOException {
    return create(file, CardSpec.of(platform));
  }

  /** As {@link #create(Path, Platform)}, for a card that differs from the default one. */
  public static SimulatedCard create(Path path, CardSpec spec) throws IOException {
    Machine machine = MachineProvider.startFor(spec);
    try {
      CardFile file = CardFile.create(path, new CardImage(spec, machine.save()));
      return new SimulatedCard(spec, machine, file);
    } catch (IOException | RuntimeException e) {
      machine.close();
      throw e;
    }
  }

  /**
   * Returns the card kept in a file, which stays locked until {@link #close}.
   *
   * @throws CardFileException if the file is missing, in use, damaged or from a newer version
   */
  public static SimulatedCard open(Path path) throws IOException {
    CardFile file = CardFile.open(path);
    try {
      CardImage image = file.read();
      return new SimulatedCard(image.spec(), restore(image), file);
    } catch (IllegalArgumentException e) {
      file.close();
      throw file.misfit(e);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** A freshly reset card in memory with this card's persistent state, secrets and all. */
  public SimulatedCard copy() throws IOException {
    SimulatedCard copy = around(restore(new CardImage(spec, machine.save())), spec);
    copy.priceAs(meter.chip(), meter.link());
    return copy;
  }

  private static Machine restore(CardImage image) throws IOException {
    Machine machine = MachineProvider.startFor(image.spec());
    try {
      machine.load(image.sections());
      return machine;
    } catch (IOException | RuntimeException e) {
      machine.close();
      throw e;
    }
  }

  /** The platform that the card was made with. */
  public Platform platform() {
    return spec.platform();
  }

  /** All that was fixed when the card was made. */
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
  public void observe(WorkCounter counter) {
    observer = counter;
  }

  /**
   * Chooses the prices behind modelled times. A Java Card starts with {@code j3r180} and {@code
   * 424}, and a MULTOS card with {@code sle78} and {@code contact}.
   *
   * @param chip a built-in chip's name, or the path of a price list
   * @param link {@code contact}, or a contactless rate in kbit/s: {@code 106}, {@code 424} or
   *     {@code 848}
   * @throws IllegalArgumentException if the chip or the link is unknown or does not fit the card
   */
  public void priceAs(String chip, String link) {
    priceAs(Chip.load(chip), ReaderLink.of(link));
  }

  /** Refuses now what would otherwise fail in mid-command, after the card has changed. */
  public void priceAs(Chip chip, ReaderLink link) {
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

  /**
   * Cuts the power right after that many more persistent writes. The command under way then throws
   * an {@link IOException}, as does every later one until {@link #reset}.
   */
  public void cutPowerAfter(int writes) {
    cutPowerAfter(writes, false);
  }

  /**
   * As {@link #cutPowerAfter(int)}.
   *
   * @param torn whether the last write, if it is not atomic, is left half finished
   */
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

  /** Takes the card from the reader: every command throws until {@link #reset}. */
  public void pull() {
    powered = false;
  }

  /** Presents the card afresh: its RAM is cleared and no application is selected. */
  public void reset() throws IOException {
    requireOpen();
    machine.reset();
    calibration.deselect();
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

  /** Ends the simulation and unlocks the file, which is already up to date. */
  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try (machine) {
      calibration.close();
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

  private byte[] carry(byte[] command, WorkCounter counter) throws IOException {
    Machine addressee = calibration.addressee(command, machine);
    return spec.has(Quirk.T0)
        ? t0.process(addressee, command, counter)
        : addressee.process(command, counter);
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
