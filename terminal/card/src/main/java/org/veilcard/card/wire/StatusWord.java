package org.veilcard.card.wire;

/** The status words of the card protocol. */
public final class StatusWord {
  public static final int OK = 0x9000;
  public static final int MORE = 0x6100;
  public static final int BAD_SIGNATURE = 0x6300;
  public static final int WRONG_PIN = 0x63C0;
  public static final int CHIP_FAILED = 0x6581;
  public static final int NO_RAM = 0x6A8F;
  public static final int WRONG_LENGTH = 0x6700;
  public static final int CHAIN_BROKEN = 0x6883;
  public static final int NOT_ALLOWED = 0x6982;
  public static final int PIN_BLOCKED = 0x6983;
  public static final int NO_WITNESS = 0x6984;
  public static final int WRONG_STATE = 0x6985;
  public static final int CHANNEL_FAILED = 0x6988;
  public static final int MALFORMED = 0x6A80;
  public static final int UNSUPPORTED = 0x6A81;
  public static final int NO_TOKEN = 0x6A83;
  public static final int FULL = 0x6A84;
  public static final int WRONG_PARAMETER = 0x6A86;
  public static final int NO_CREDENTIAL = 0x6A88;
  public static final int OTHER_VALUES = 0x6A89;
  public static final int FALSE_STATEMENT = 0x6A8A;
  public static final int OTHER_SECRET = 0x6A8B;
  public static final int WRONG_LE = 0x6C00;
  public static final int UNKNOWN_INSTRUCTION = 0x6D00;
  public static final int UNKNOWN_CLASS = 0x6E00;

  private StatusWord() {}

  /** A status word as it is usually written. */
  public static String hex(int status) {
    return "%04X".formatted(status);
  }
}
