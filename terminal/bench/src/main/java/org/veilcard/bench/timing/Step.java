package org.veilcard.bench.timing;

/** What a benchmark times. */
public enum Step {
  ISSUE("issue", "issue"),
  SHOW("show", "show"),
  PREPARE("prepare", "prepare"),
  SHOW_PREPARED("show", "show, prepared"),
  /** A prepared showing as a gate takes it: ENTER and ACKNOWLEDGE, in the gate's channel. */
  TAP("show", "gate tap"),
  /** The same on a card that has nothing prepared. */
  TAP_UNPREPARED("show", "gate tap, unprepared"),
  /** The card prepares its next tap, after the gate has opened. */
  REFILL("refill", "refill"),
  /** Applying a revocation to a witness. */
  UPDATE("update", "update witness");

  private final String operation;
  private final String label;

  Step(String operation, String label) {
    this.operation = operation;
    this.label = label;
  }

  /** The name in JSON and CSV. */
  public String operation() {
    return operation;
  }

  /** Whether the terminal is a gate. */
  public boolean atGate() {
    return this == TAP || this == TAP_UNPREPARED || this == REFILL;
  }

  public boolean usesPrepared() {
    return this == SHOW_PREPARED || this == TAP;
  }

  @Override
  public String toString() {
    return label;
  }
}
