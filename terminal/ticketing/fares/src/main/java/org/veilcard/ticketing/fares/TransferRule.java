package org.veilcard.ticketing.fares;

/**
 * The free entries that follow a paid ride. A gate sees a ride's area and not its product, so a
 * tariff has at most one rule for each area.
 *
 * @param ride the area of the ride that was paid
 * @param to where the free entries may be made
 * @param count how many there may be, or {@link #UNLIMITED}
 * @param minutes how long after the paid entry they may be made
 */
public record TransferRule(Area ride, Area to, int count, int minutes) {
  public static final int UNLIMITED = 255;

  /** A card gives no more after one ride, since each tells a gate something of the last entry. */
  public static final int MOST_ON_A_CARD = 7;

  public static final int MAX_MINUTES = 24 * 60;

  public TransferRule {
    if (count < 1 || count > UNLIMITED) {
      throw new IllegalArgumentException(
          "transfers should be 1 to " + (UNLIMITED - 1) + ", or unlimited");
    }
    if (minutes < 1 || minutes > MAX_MINUTES) {
      throw new IllegalArgumentException("minutes should be 1 to " + MAX_MINUTES);
    }
  }
}
