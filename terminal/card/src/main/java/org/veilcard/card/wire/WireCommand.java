package org.veilcard.card.wire;

/** A command before it is protected and cut into APDUs. */
@SuppressWarnings("ArrayRecordComponent") // A carrier between layers; nothing compares two.
public record WireCommand(int cla, int ins, int p1, int p2, byte[] data) {
  /** The most data that a command takes. */
  public static final int MAX_DATA = 256;

  /** The four bytes that start its APDU. */
  public byte[] header() {
    return new byte[] {(byte) cla, (byte) ins, (byte) p1, (byte) p2};
  }

  /** The same header with other data. */
  public WireCommand withData(byte[] other) {
    return new WireCommand(cla, ins, p1, p2, other);
  }

  /** The same command with more bits set in its class. */
  public WireCommand withClassBits(int bits) {
    return new WireCommand(cla | bits, ins, p1, p2, data);
  }
}
