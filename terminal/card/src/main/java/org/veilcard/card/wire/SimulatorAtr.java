package org.veilcard.card.wire;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The answers to reset by which a simulated card behind a virtual reader owns up to being one. */
public final class SimulatorAtr {
  private static final byte[] HISTORICAL = "Veilcard sim".getBytes(StandardCharsets.US_ASCII);
  private static final int DIRECT_CONVENTION = 0x3B;
  private static final int TD1_FOLLOWS = 0x80;

  private SimulatorAtr() {}

  /** Offers T=0 alone. */
  public static byte[] t0() {
    ByteArrayOutputStream atr = new ByteArrayOutputStream();
    atr.write(DIRECT_CONVENTION);
    atr.write(HISTORICAL.length);
    atr.writeBytes(HISTORICAL);
    return atr.toByteArray();
  }

  /** Offers T=1 alone, and so ends in a check byte (ISO 7816-3, 8.2.5). */
  public static byte[] t1() {
    ByteArrayOutputStream atr = new ByteArrayOutputStream();
    atr.write(DIRECT_CONVENTION);
    atr.write(TD1_FOLLOWS | HISTORICAL.length);
    atr.write(1);
    atr.writeBytes(HISTORICAL);
    int check = DIRECT_CONVENTION;
    for (byte b : atr.toByteArray()) {
      check ^= b;
    }
    atr.write(check);
    return atr.toByteArray();
  }

  /** Whether a card's answer to reset is one of these. */
  public static boolean matches(byte[] atr) {
    return Arrays.equals(atr, t0()) || Arrays.equals(atr, t1());
  }
}
