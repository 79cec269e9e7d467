package org.veilcard.simulator.spi;

import java.io.IOException;

/** The simulated card has no power, and answers nothing until it is reset. */
public final class PowerCutException extends IOException {
  private static final long serialVersionUID = 1L;

  public PowerCutException() {
    super("The simulated card lost power. Present it again.");
  }
}
