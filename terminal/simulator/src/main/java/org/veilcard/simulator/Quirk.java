package org.veilcard.simulator;

import java.util.Arrays;
import java.util.Locale;

/** A way in which some real cards differ from the default chip. Card files store the labels. */
public enum Quirk {
  /** RSA and curve keys cannot be built in RAM. */
  NO_TRANSIENT_KEYS,
  /** Raw RSA refuses private keys, and takes public exponents of any length, odd or even. */
  PUBLIC_POWERS_ONLY,
  /**
   * Public keys refuse a modulus with a long run of one bits, such as 3·2^2046 − 1, or with its top
   * bit clear.
   */
  NO_SPECIAL_MODULI,
  /** There are no curve keys and no key agreement. */
  NO_CURVES,
  /** Curve keys are built, but the key agreement refuses BLS12-381. */
  NO_BLS12_381,
  /** A curve key must have its field's exact bit length, and its order and scalar that width. */
  EXACT_CURVE_SIZES,
  /**
   * A random multiple of the order is added to each scalar, as a defence against side channels. It
   * is drawn when an engine takes the key, so repeating an operation does not change it.
   */
  BLINDS_SCALARS,
  /** Raw RSA results lose their leading zeros. */
  STRIPS_LEADING_ZEROS,
  /** Raw RSA refuses an exponent that is not below the modulus. */
  SHORT_EXPONENTS,
  /** Raw RSA refuses keys of 1024 bits and fewer. */
  NO_RSA_1024,
  /** INSTALL and transactions have none of the limits that were published for the J3R180. */
  LENIENT,
  /** 2002 bytes of RAM are free, as on some J3H145. */
  RAM_2002,
  /** 755 bytes of RAM and of commit buffer, as on a Sm@rtCafe 7. */
  RAM_755,
  /** The link has no extended-length APDUs. */
  SHORT_APDUS,
  /** The link is T=0: short APDUs, and the reply to a command with data needs GET RESPONSE. */
  T0;

  /** The name that people type, such as {@code no-curves}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The quirk with this label. */
  public static Quirk labelled(String label) {
    for (Quirk quirk : values()) {
      if (quirk.label().equalsIgnoreCase(label.strip())) {
        return quirk;
      }
    }
    throw new IllegalArgumentException(
        "Unknown quirk '%s'. Choose from %s."
            .formatted(
                label, String.join(", ", Arrays.stream(values()).map(Quirk::label).toList())));
  }
}
