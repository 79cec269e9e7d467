package org.veilcard.credentials;

import org.veilcard.credentials.internal.Choices;

/** A credential scheme with its parameters. Later versions may add more. */
public enum Scheme {
  /** Idemix at the size of the 2013 paper. Too weak for real use. */
  IDEMIX_1024("idemix-1024", 1),
  IDEMIX_2048("idemix-2048", 2),
  UPROVE_P256("uprove-p256", 3),
  UPROVE_2048("uprove-2048", 4);

  private final String id;
  private final int code;

  Scheme(String id, int code) {
    this.id = id;
    this.code = code;
  }

  /** Returns the scheme with a name such as {@code idemix-2048}. */
  public static Scheme parse(String name) {
    return Choices.parse("scheme", name, values());
  }

  /** Returns the scheme's number in the card protocol. */
  public int code() {
    return code;
  }

  /** Tells whether keys of this size are within reach of factoring. */
  public boolean isWeak() {
    return this == IDEMIX_1024;
  }

  /** Tells whether each showing spends a token, so that credentials are issued in batches. */
  public boolean usesTokens() {
    return this == UPROVE_P256 || this == UPROVE_2048;
  }

  /** Returns the name used in files and on the command line. */
  @Override
  public String toString() {
    return id;
  }
}
