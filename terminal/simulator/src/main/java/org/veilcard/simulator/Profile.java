package org.veilcard.simulator;

import static org.veilcard.credentials.Scheme.BBS;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;
import static org.veilcard.credentials.Scheme.SD_JWT;
import static org.veilcard.credentials.Scheme.UPROVE_2048;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.veilcard.credentials.Scheme;

/**
 * A build of the card's code that has only what one job needs. Every profile has prepared showings,
 * operator cards and the log. Card files store the labels.
 */
public enum Profile {
  /** Every scheme and every kind of proof. It is the default for simulated cards. */
  FULL,
  /** Idemix at both sizes, without compound proofs. */
  IDEMIX,
  /** U-Prove in both groups. */
  UPROVE,
  /** The schemes of the ticketing pilot's passes and rides. */
  PILOT,
  /** A pilot with Idemix passes, for Java Cards without the curve of BBS. */
  PILOT_IDEMIX,
  /** SD-JWT and BBS, for a Java Card that serves as a wallet. */
  WALLET;

  /**
   * The schemes that the build has code for, or none if the platform lacks this profile. A chip may
   * still fail the self-test of one.
   */
  public List<Scheme> schemes(Platform platform) {
    boolean hasBbs = platform == Platform.JAVA_CARD;
    return switch (this) {
      case FULL ->
          hasBbs
              ? List.of(IDEMIX_1024, IDEMIX_2048, UPROVE_P256, UPROVE_2048, BBS, SD_JWT)
              : List.of(IDEMIX_1024, IDEMIX_2048, UPROVE_P256, UPROVE_2048);
      case IDEMIX -> List.of(IDEMIX_1024, IDEMIX_2048);
      case WALLET -> hasBbs ? List.of(BBS, SD_JWT) : List.of();
      case UPROVE -> List.of(UPROVE_P256, UPROVE_2048);
      case PILOT ->
          hasBbs ? List.of(UPROVE_P256, BBS) : List.of(IDEMIX_1024, IDEMIX_2048, UPROVE_P256);
      case PILOT_IDEMIX -> hasBbs ? List.of(IDEMIX_1024, IDEMIX_2048, UPROVE_P256) : List.of();
    };
  }

  /** The name that people type, such as {@code pilot}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The profile with this label. */
  public static Profile labelled(String label) {
    for (Profile profile : values()) {
      if (profile.label().equalsIgnoreCase(label.strip())) {
        return profile;
      }
    }
    throw new IllegalArgumentException(
        "Unknown profile '%s'. Choose from %s."
            .formatted(
                label, String.join(", ", Arrays.stream(values()).map(Profile::label).toList())));
  }
}
