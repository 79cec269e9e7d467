package org.veilcard.card.spi;

import org.veilcard.credentials.Proof;

/** A card's proof, not yet verified, and whether a prepared showing went into it. */
public record Answer(Proof proof, boolean prepared) {
  /** The bit of a reply's {@code form} that marks a prepared showing. */
  public static final int PREPARED = 0x01;

  /** The bit of a reply's {@code form} that marks responses with offsets. */
  public static final int OFFSETS = 0x02;
}
