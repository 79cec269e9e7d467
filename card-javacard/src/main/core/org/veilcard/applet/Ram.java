package org.veilcard.applet;

import javacard.framework.JCSystem;
import javacard.framework.Util;

/**
 * The shared buffers. All RAM is claimed before personalisation, so that a chip with too little
 * fails then, and is cleared on deselection.
 *
 * <pre>
 * message   0 .. 255    exponents, the fourth operand of a product, the pool's marks
 *          21 ..        the reply, once the command has been read
 *         288 .. 607    the command, with room for secure messaging around it
 *         608 .. 863    parking for one number
 * </pre>
 *
 * <p>Framing and secure messaging leave a, b, c, challenge and kept alone. They also leave the
 * parking alone unless a reply reaches it. So an issuance can keep state there between commands.
 */
final class Ram {
  static final short NUMBER_LENGTH = 256;
  static final short HASH_LENGTH = 32;
  static final short KEPT_LENGTH = 48;

  static final short COMMAND = 288;
  static final short PARKING = 608;

  /** What the applet allows itself, transient keys included. No J3R180 was found with less. */
  private static final short BUDGET = 3200;

  private static final short SHORTEST_MESSAGE = PARKING + NUMBER_LENGTH;

  /** Holds a usual 2048-bit showing, protected, so that it leaves in one extended APDU. */
  private static final short LONGEST_MESSAGE = 1216;

  // Operands. They are arrays of their own so that one index runs through all of them.
  final byte[] a;
  final byte[] b;
  final byte[] c;

  /** The challenge of the proof under way. It is not written again once a response exists. */
  final byte[] challenge;

  /** A few bytes that must outlive the command buffer. */
  final byte[] kept;

  @SuppressWarnings("NullAway.Init") // Sized last, by claimMessage.
  byte[] message;

  @SuppressWarnings("NullAway.Init") // The list of clients ends in null.
  RamClient lastClient;

  private final short availableAtStart;

  private short claimed;

  Ram() {
    availableAtStart = available();

    a = bytes(NUMBER_LENGTH);
    b = bytes(NUMBER_LENGTH);
    c = bytes(NUMBER_LENGTH);
    challenge = bytes(HASH_LENGTH);
    kept = bytes(KEPT_LENGTH);
  }

  static byte[] bytes(short length) {
    return JCSystem.makeTransientByteArray(length, JCSystem.CLEAR_ON_DESELECT);
  }

  static short[] shorts(short length) {
    return JCSystem.makeTransientShortArray(length, JCSystem.CLEAR_ON_DESELECT);
  }

  /** Copies within the message buffer. */
  void move(short from, short to, short length) {
    Util.arrayCopyNonAtomic(message, from, message, to, length);
  }

  /** What is left for an optional claim, once all is claimed but the message buffer. */
  short spare() {
    return (short) (left() - SHORTEST_MESSAGE);
  }

  /** Gives the message buffer what is left. This is the last claim. */
  void claimMessage() {
    short length = Bytes.min(left(), LONGEST_MESSAGE);
    message = bytes(length < SHORTEST_MESSAGE ? SHORTEST_MESSAGE : length);
    claimed = (short) (availableAtStart - available());
    for (RamClient client = lastClient; client != null; client = client.previousClient) {
      client.message = message;
    }
  }

  /** The bytes claimed, as far as the chip tells. */
  short claimed() {
    return claimed;
  }

  private short left() {
    short available = available();
    return Bytes.min(available, (short) (BUDGET - (availableAtStart - available)));
  }

  private static short available() {
    return JCSystem.getAvailableMemory(JCSystem.MEMORY_TYPE_TRANSIENT_DESELECT);
  }
}
