package org.veilcard.bench.timing;

/** What a benchmark times. */
public enum Step {
  ISSUE("issue", "issue"),
  SHOW("show", "show"),
  PREPARE("prepare", "prepare"),
  SHOW_PREPARED("show", "show, prepared"),
  /** A prepared showing as a gate takes it: OPEN CHANNEL, ENTER and ACKNOWLEDGE. */
  TAP("show", "gate tap"),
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

  public boolean usesPrepared() {
    return this == SHOW_PREPARED || this == TAP;
  }

  @Override
  public String toString() {
    return label;
  }
}
