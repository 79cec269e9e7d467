package org.veilcard.card;

/** One command APDU, its response, and the time they took. */
public final class Exchange {
  private final byte[] command;
  private final byte[] response;
  private final Timing timing;

  /** Records an exchange whose response ends in its status word. */
  public Exchange(byte[] command, byte[] response, Timing timing) {
    this.command = command.clone();
    this.response = response.clone();
    this.timing = timing;
  }

  /** The command APDU. */
  public byte[] command() {
    return command.clone();
  }

  /** The response APDU: data, then the status word. */
  public byte[] response() {
    return response.clone();
  }

  /** How long the exchange took. */
  public Timing timing() {
    return timing;
  }
}
