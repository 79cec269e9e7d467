package org.veilcard.card.channel;

import java.math.BigInteger;
import java.text.Normalizer;
import java.util.Locale;
import org.bouncycastle.util.BigIntegers;
import org.veilcard.credentials.BadInputException;

/**
 * A 128-bit code as people type it: 28 symbols of Crockford's base 32, in groups of four. The last
 * two are a check modulo the prime 1021, which catches any one wrong symbol and any swap of two
 * neighbours. Each kind of code has its own check, so neither passes for the other.
 */
public enum CodeText {
  HOLDER("holder code", 1),
  LOSS("loss code", 2);

  private static final String ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  private static final BigInteger CHECK_MODULUS = BigInteger.valueOf(1021);
  private static final int SYMBOL_BITS = 5;
  private static final int CHECK_BITS = 2 * SYMBOL_BITS;
  private static final int SYMBOLS = 28;
  private static final int GROUP = 4;

  private final String title;
  private final BigInteger remainder;

  CodeText(String title, int remainder) {
    this.title = title;
    this.remainder = BigInteger.valueOf(remainder);
  }

  /** The text of a code. */
  public String format(byte[] code) {
    BigInteger shifted = new BigInteger(1, code).shiftLeft(CHECK_BITS);
    BigInteger number = shifted.add(remainder.subtract(shifted).mod(CHECK_MODULUS));
    StringBuilder text = new StringBuilder();
    for (int left = SYMBOLS - 1; left >= 0; left--) {
      text.append(ALPHABET.charAt(number.shiftRight(SYMBOL_BITS * left).intValue() & 0x1F));
      if (left > 0 && left % GROUP == 0) {
        text.append('-');
      }
    }
    return text.toString();
  }

  /** Reads a code in any case, with any spaces and dashes, and with O for 0 and I or L for 1. */
  public byte[] parse(String text) {
    String symbols =
        Normalizer.normalize(text, Normalizer.Form.NFKC)
            .replaceAll("[\\s\\p{Z}\\p{Pd}\\p{Cf}]", "")
            .toUpperCase(Locale.ROOT)
            .replace('O', '0')
            .replaceAll("[IL]", "1");
    if (symbols.length() != SYMBOLS) {
      throw new BadInputException(
          "A %s has %d letters and digits, and this has %d."
              .formatted(title, SYMBOLS, symbols.length()));
    }
    BigInteger number = BigInteger.ZERO;
    for (int i = 0; i < SYMBOLS; i++) {
      int digit = ALPHABET.indexOf(symbols.charAt(i));
      if (digit < 0) {
        throw mistyped();
      }
      number = number.shiftLeft(SYMBOL_BITS).add(BigInteger.valueOf(digit));
    }
    BigInteger code = number.shiftRight(CHECK_BITS);
    if (code.bitLength() > Byte.SIZE * Aes.BLOCK || !number.mod(CHECK_MODULUS).equals(remainder)) {
      throw mistyped();
    }
    return BigIntegers.asUnsignedByteArray(Aes.BLOCK, code);
  }

  private BadInputException mistyped() {
    return new BadInputException(
        "This is not a " + title + ", or it is mistyped. Compare it with the original.");
  }
}
