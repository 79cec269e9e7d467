package org.veilcard.simulator.internal.javacard;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import javacard.framework.Applet;
import org.jspecify.annotations.Nullable;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.meter.WorkCounter;
import org.veilcard.simulator.spi.Machine;
import org.veilcard.simulator.spi.PowerCutException;

/** A Java Card with one applet. */
public final class JavaCardMachine implements Machine {
  static final String VEILCARD_APPLET = "org.veilcard.applet.VeilcardApplet";

  private record Installation(Hardware chip, CardRuntime runtime, DurableState state) {}

  private final CardSpec spec;
  private final Class<? extends Applet> type;
  private final Power power = new Power();
  private final Randomness randomness = new Randomness();
  private Installation card;
  private @Nullable Throwable lastFault;

  /** Installs Veilcard's applet. */
  public JavaCardMachine(CardSpec spec) throws IOException {
    this(spec, VEILCARD_APPLET);
  }

  /** Installs any applet from the class path, under Veilcard's identifier. */
  public JavaCardMachine(CardSpec spec, String appletClass) throws IOException {
    this.spec = spec;
    try {
      type = AppletLoader.load(appletClass);
    } catch (ClassNotFoundException e) {
      throw new IOException("The applet " + appletClass + " is not on the class path.", e);
    }
    card = putInService(install(spec, type), power, randomness);
  }

  @Override
  public void reset() {
    power.restore();
    card.runtime.reset();
  }

  @Override
  public byte[] process(byte[] command, WorkCounter counter) throws PowerCutException {
    if (power.isLost()) {
      throw new PowerCutException();
    }
    byte[] response = card.runtime.transmitCommand(command);
    card.chip.tally.drain(counter);
    if (power.isLost()) {
      throw new PowerCutException();
    }
    card.runtime.fault().ifPresent(fault -> lastFault = fault);
    return response;
  }

  @Override
  public Map<String, byte[]> save() {
    return card.state.save();
  }

  /**
   * A real card would still have its key objects, which no section holds. So the applet rebuilds
   * them in a SELECT that is not counted, and whose writes to the sections are taken back.
   */
  @Override
  public void load(Map<String, byte[]> sections) throws IOException {
    Installation fresh = install(spec, type);
    fresh.state.restore(sections);
    fresh.runtime.transmitCommand(CardRuntime.selectCommand());
    fresh.state.restore(sections);
    card = putInService(fresh, power, randomness);
    reset();
  }

  @Override
  public void supplyRandom(byte[] bytes) {
    randomness.supply(bytes);
  }

  @Override
  public void seedRandom(long seed) {
    randomness.seed(seed);
  }

  @Override
  public void cutPowerAfter(long writes, boolean torn) {
    power.cutAfter(writes, torn);
  }

  @Override
  public long persistentWrites() {
    return power.writes();
  }

  @Override
  public Map<String, int[]> wear() {
    return card.chip.heap.wear();
  }

  @Override
  public Optional<Throwable> lastFault() {
    return Optional.ofNullable(lastFault);
  }

  /** The RAM that the applet has left unclaimed, in bytes. */
  public int freeRam() {
    return card.chip.heap.freeRam();
  }

  /**
   * The persistent memory of the applet's arrays and keys, with a guessed header for each object.
   */
  @Override
  public int claimedPersistentBytes() {
    return card.chip.heap.claimedPersistent();
  }

  @Override
  public void close() {}

  private static Installation install(CardSpec spec, Class<? extends Applet> type)
      throws IOException {
    Hardware chip = new Hardware(spec);
    CardRuntime runtime = new CardRuntime(chip, type);
    runtime.reset();
    return new Installation(chip, runtime, new DurableState(runtime.applet(), chip.heap));
  }

  /** Nothing before this counts as the card's work, writes or wear. */
  private static Installation putInService(Installation card, Power power, Randomness randomness) {
    card.chip.tally.drain((function, term, count) -> {});
    card.chip.heap.forgetWear();
    card.chip.connect(power, randomness);
    return card;
  }
}
