package org.veilcard.simulator.internal.javacard;

import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.meter.WorkCounter;
import org.veilcard.simulator.spi.Machine;
import org.veilcard.simulator.spi.PowerCutException;

/** A Java Card with one applet. */
public final class JavaCardMachine implements Machine {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final String ALL_CLAIMED = "00009000";

  private record Installation(Hardware chip, CardRuntime runtime) {
    /** Looked up anew each time, as CLAIM changes which objects there are. */
    DurableState state() {
      return new DurableState(runtime.applet());
    }
  }

  private final CardSpec spec;
  private final AppletLoader loader;
  private final String appletClass;
  private final boolean claims;
  private final Power power = new Power();
  private final Randomness randomness = new Randomness();
  private Installation card;
  private @Nullable Throwable lastFault;

  /** Installs the applet of the card's profile, and has it claim its memory. */
  public JavaCardMachine(CardSpec spec) throws IOException {
    this(
        spec,
        JavaCardMachine.class.getClassLoader(),
        ProfileTable.appletClass(spec.profile()),
        true);
  }

  /** Installs any applet from the class path, under Veilcard's identifier, and sends it nothing. */
  public JavaCardMachine(CardSpec spec, String appletClass) throws IOException {
    this(spec, JavaCardMachine.class.getClassLoader(), appletClass);
  }

  /** The same for an applet whose class files are resources of the source. */
  public JavaCardMachine(CardSpec spec, ClassLoader source, String appletClass) throws IOException {
    this(spec, source, appletClass, false);
  }

  private JavaCardMachine(CardSpec spec, ClassLoader source, String appletClass, boolean claims)
      throws IOException {
    this.spec = spec;
    this.appletClass = appletClass;
    this.claims = claims;
    loader = AppletLoader.of(source, appletClass);
    card = putInService(install(), power, randomness);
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
    return card.state().save();
  }

  /**
   * A real card would still have its key objects, which no section holds. So the applet rebuilds
   * them in a SELECT that is not counted, and whose writes to the sections are taken back.
   */
  @Override
  public void load(Map<String, byte[]> sections) throws IOException {
    Installation fresh = install();
    DurableState state = fresh.state();
    state.restore(sections);
    fresh.runtime.transmitCommand(CardRuntime.selectCommand());
    state.restore(sections);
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
    card.state().nameArrays(card.chip.heap);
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

  /** The RAM that the applet has claimed, in bytes. */
  public int claimedRam() {
    return card.chip.heap.claimedRam();
  }

  /** The persistent memory of the applet's objects, with a guessed header for each object. */
  @Override
  public int claimedPersistentBytes() {
    return card.chip.heap.claimedPersistent();
  }

  @Override
  public void close() {}

  private Installation install() throws IOException {
    Hardware chip = new Hardware(spec);
    CardRuntime runtime = new CardRuntime(chip, loader, appletClass);
    if (claims) {
      claimMemory(runtime);
    }
    runtime.reset();
    return new Installation(chip, runtime);
  }

  private static void claimMemory(CardRuntime runtime) throws IOException {
    runtime.transmitCommand(CardRuntime.selectCommand());
    String reply;
    do {
      reply = HEX.formatHex(runtime.transmitCommand(CardRuntime.claimCommand()));
    } while (reply.endsWith("9000") && !reply.equals(ALL_CLAIMED));
    if (!reply.equals(ALL_CLAIMED)) {
      String cause =
          switch (reply) {
            case "6A8F" -> "the card has too little RAM (6A8F).";
            case "6A84" -> "the card has too little persistent memory. Choose a smaller pool.";
            default -> "CLAIM failed with " + reply + ".";
          };
      throw new IOException(
          "The applet cannot be installed: " + cause, runtime.fault().orElse(null));
    }
  }

  /** Nothing before this counts as the card's work, writes or wear. */
  private static Installation putInService(Installation card, Power power, Randomness randomness) {
    card.chip.tally.drain((function, term, count) -> {});
    card.chip.heap.forgetWear();
    card.chip.connect(power, randomness);
    return card;
  }
}
