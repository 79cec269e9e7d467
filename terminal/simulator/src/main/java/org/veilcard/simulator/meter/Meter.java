package org.veilcard.simulator.meter;

import java.util.HashMap;
import java.util.Map;

/**
 * Prices what a simulated card does, one exchange at a time, for a chip on a link.
 *
 * <p>The platform counts the card's own work, and the meter adds the link's. Transfer is what a
 * refused command of the same size would also cost, as when a physical reader is calibrated.
 */
public final class Meter implements WorkCounter {
  /** The function under which a profile lists the link. */
  public static final String LINK = "(link)";

  /** A price for a whole SELECT, on chips whose operating system answers it. */
  private static final String SELECT = "select";

  private final Chip chip;
  private final ReaderLink link;
  private final WorkTally current = new WorkTally();

  /** A meter with nothing counted yet. */
  public Meter(Chip chip, ReaderLink link) {
    this.chip = chip;
    this.link = link;
  }

  /** The chip whose prices apply. */
  public Chip chip() {
    return chip;
  }

  /** The link that carries the APDUs. */
  public ReaderLink link() {
    return link;
  }

  @Override
  public void add(String function, String term, long count) {
    current.add(function, term, count);
  }

  /** Forgets the work counted since the last exchange, such as that of installing. */
  public void discard() {
    current.clear();
  }

  /**
   * Prices the work counted since the last exchange, with the transfer of this one.
   *
   * @throws UnpricedException if the chip has no price for something that was counted
   */
  public Cost endExchange(byte[] command, byte[] response) {
    if (isSelect(command) && chip.prices().containsKey(SELECT)) {
      current.add(LINK, SELECT, 1);
    } else {
      link.count(current, chip, command.length, response.length);
    }
    try {
      return price(current);
    } finally {
      current.clear();
    }
  }

  /**
   * Prices a tally as it stands.
   *
   * @throws UnpricedException if the chip has no price for something that was counted
   */
  public Cost price(WorkTally tally) {
    Map<String, Long> counts = tally.counts();
    double computation = 0;
    double transfer = 0;
    double guessed = 0;
    for (Map.Entry<String, Long> entry : counts.entrySet()) {
      String term = entry.getKey();
      double ms = entry.getValue() * unitMs(term);
      if (isOnTheWire(term) || term.equals("apdu") || term.equals(SELECT)) {
        transfer += ms;
      } else {
        computation += ms;
      }
      if (chip.price(term).guessed()) {
        guessed += ms;
      }
    }
    Map<String, Double> profile = new HashMap<>();
    tally.addTo((function, term, n) -> profile.merge(function, n * unitMs(term), Double::sum));
    return new Cost(computation, transfer, guessed, counts, profile);
  }

  /** What the work behind a cost would take on this meter's chip and link, in milliseconds. */
  public double repriceMs(Cost cost) {
    return cost.counts().entrySet().stream()
        .mapToDouble(n -> n.getValue() * unitMs(n.getKey()))
        .sum();
  }

  /** A chip powered by the field runs more slowly; the time on the wire is unaffected. */
  private double unitMs(String term) {
    double ms = chip.price(term).ms();
    boolean slowed = link.contactless() && !isOnTheWire(term);
    return slowed ? ms * chip.price(Chip.FACTOR).ms() : ms;
  }

  private static boolean isOnTheWire(String term) {
    return term.equals("byte") || term.startsWith("byte_") || term.startsWith("frame_");
  }

  private static boolean isSelect(byte[] command) {
    return command.length >= 4 && command[0] == 0 && command[1] == (byte) 0xA4 && command[2] == 4;
  }
}
