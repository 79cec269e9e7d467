package org.veilcard.ticketing.office;

/**
 * Some taps of a gate.
 *
 * @param opened those that opened it
 * @param held those for which the rider had to hold the card
 * @param rides those that took a ride
 * @param retried the rides that were admitted on a retry, after a torn tap
 */
public record TapCounts(long taps, long opened, long torn, long held, long rides, long retried) {
  static final TapCounts NONE = new TapCounts(0, 0, 0, 0, 0, 0);

  public long refused() {
    return taps - opened - torn;
  }

  TapCounts plus(TapCounts more) {
    return new TapCounts(
        taps + more.taps,
        opened + more.opened,
        torn + more.torn,
        held + more.held,
        rides + more.rides,
        retried + more.retried);
  }
}
