package org.veilcard.simulator.internal.javacard;

/**
 * The applet did something that a card would not survive, or that has no model and no price. It is
 * an {@link Error} so that the applet's own handlers cannot turn it into a status word.
 */
final class BrokenRule extends Error {
  private static final long serialVersionUID = 1L;

  BrokenRule(String message) {
    super(message);
  }
}
