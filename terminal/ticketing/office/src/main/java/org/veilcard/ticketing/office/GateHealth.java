package org.veilcard.ticketing.office;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A gate as the office knows it.
 *
 * @param lastSync empty if it has never synced, and nothing is known of its taps
 * @param present empty unless it has synced lately
 * @param counts its taps in the days asked for, as far as it has sent them
 * @param ailments what needs attention, the gravest first
 */
public record GateHealth(
    String name,
    String station,
    boolean revoked,
    Optional<Instant> lastSync,
    Optional<Present> present,
    TapCounts counts,
    List<Ailment> ailments) {
  /**
   * What holds only while a gate is in touch.
   *
   * @param backlog the records that it has not sent yet
   * @param clockOffset how many seconds its clock is ahead
   */
  public record Present(long backlog, long clockOffset) {}

  /** What can be wrong with a gate, and what to do about it. */
  public enum Kind {
    SUSPENDED(
        "The office was restored from a backup. Confirm the gate with veilcard pilot restore."),
    NEVER_SYNCED("Start its program, and check its network and the office's address."),
    OFFLINE("It may still admit riders, but learns of no lost card. Check its power and network."),
    REFUSING("Check its clock, its station's zones, and that it has the newest keys."),
    TEARING("Its reader may be loose or badly placed."),
    RETRYING(
        "Its reader may be badly placed, or its program may have been changed to question cards."),
    IDLE("Its reader may be dead or out of reach."),
    WRONG_CLOCK("Set its clock, by which it judges passes and transfers.");

    private final String advice;

    Kind(String advice) {
      this.advice = advice;
    }

    public String advice() {
      return advice;
    }
  }

  /**
   * One thing that is wrong with a gate.
   *
   * @param text such as "tore 180 of its last 200 taps"
   */
  public record Ailment(Kind kind, String text) {}

  public boolean ails() {
    return !ailments.isEmpty();
  }

  /** Only taps can show that a gate works. */
  public String state() {
    if (ails()) {
      return String.join("; ", ailments.stream().map(Ailment::text).toList());
    }
    if (revoked) {
      return "revoked";
    }
    return counts.taps() == 0 ? "online, no taps" : "ok";
  }
}
