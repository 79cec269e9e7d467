package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The challenge of a showing:
 *
 * <pre>
 * c_p = H(UID_t, a, [D], [x_i of D], [C], [c~_i], [a~_i], p, a_p, P_s, m)
 * c   = H([c_p, m_d])
 * </pre>
 *
 * <p>Without {@link TokenStatements}, the six fields before m are empty. Each input is then laid
 * out from the start of the message buffer and hashed in one call. The longer takes 172 bytes, and
 * 40 more for each disclosed attribute.
 */
final class TokenChallenge extends Component {
  private static final short HEADER = TokenHash.HEADER_LENGTH;
  private static final short DIGEST_FIELD = HEADER + Ram.HASH_LENGTH;

  // The start of c_p's input, which needs no challenge data.
  static final short TOKEN_ID = HEADER;
  static final short COMMITMENT = DIGEST_FIELD + HEADER;
  static final short START_LENGTH = 2 * DIGEST_FIELD;

  private static final short LONGEST_MESSAGE = 64;
  private static final short LONGEST_DATA = 2 * (1 + LONGEST_MESSAGE);
  static final short EMPTY_FIELDS_LENGTH = 6 * HEADER;
  private static final short BYTES_PER_ATTRIBUTE = HEADER + DIGEST_FIELD;

  /** The zeros that every attribute but text starts with. */
  private static final short PADDING = Scalars.LENGTH - Definition.LONGEST_NUMBER;

  TokenChallenge(Parts parts) {
    super(parts);
  }

  /** Refuses what is not lv(m) ‖ lv(m_d). */
  void check(short offset, short length) {
    byte[] message = this.message;
    short end = (short) (offset + length);
    for (short field = 0; field < 2; field++) {
      boolean fits = offset < end && (short) (message[offset] & 0xFF) <= LONGEST_MESSAGE;
      Status.require(fits, Status.WRONG_LENGTH);
      offset = Definition.after(message, offset);
    }
    Status.requireLength(offset, end);
  }

  /** Lays out the start of the input, for the caller to write UID_t and a into. */
  void clearStart() {
    byte[] input = message;
    Bytes.clear(input, (short) 0, START_LENGTH);
    input[TOKEN_ID - 1] = Ram.HASH_LENGTH;
    input[COMMITMENT - 1] = Ram.HASH_LENGTH;
  }

  /**
   * Adds what is disclosed to the start of the input, and returns where that ends. Zeros for the
   * empty fields follow. The challenge data wait in b for {@link #fix}. Uses a.
   */
  short layOut(short challengeData, short disclosedCount) {
    byte[] input = message;
    Util.arrayCopyNonAtomic(input, challengeData, b, (short) 0, LONGEST_DATA);

    // Every length is below 256, so in cleared memory it is a single store.
    short cleared =
        (short) (3 * HEADER + EMPTY_FIELDS_LENGTH + disclosedCount * BYTES_PER_ATTRIBUTE);
    Util.arrayFillNonAtomic(input, START_LENGTH, cleared, (byte) 0);
    return addDisclosed(disclosedCount);
  }

  /**
   * Hashes the input from start to end, and then m, and sets {@link Ram#challenge}, which is left
   * unreduced. Uses a.
   */
  void fix(short start, short end) {
    byte[] input = message;
    byte[] data = b;
    short m = (short) (1 + data[0]);
    end = Util.arrayCopyNonAtomic(data, (short) 0, input, (short) (end + (HEADER - 1)), m);

    byte[] list = a;
    Util.arrayFillNonAtomic(list, (short) 0, (short) (2 * HEADER + DIGEST_FIELD), (byte) 0);
    list[HEADER - 1] = 2;
    list[2 * HEADER - 1] = Ram.HASH_LENGTH;
    sha256.doFinal(input, start, (short) (end - start), list, (short) (2 * HEADER));
    short deviceMessage = 2 * HEADER + DIGEST_FIELD - 1;
    end = Util.arrayCopyNonAtomic(data, m, list, deviceMessage, (short) (1 + data[m]));
    sha256.doFinal(list, (short) 0, end, challenge, (short) 0);
  }

  /** Writes the list of indices and the list of numbers, which are public. Returns their end. */
  private short addDisclosed(short count) {
    byte[] input = message;
    byte[] number = a;
    short record = credential.record();
    short text = Util.getShort(credential.definition(), Definition.TEXT);
    short index = START_LENGTH + HEADER - 1;
    short end = (short) (START_LENGTH + (short) (count + 2) * HEADER);
    input[index] = (byte) count;
    input[(short) (end - 1)] = (byte) count;

    short left = credential.disclosed();
    for (short attribute = 0; left != 0; attribute++) {
      if ((left & 1) != 0) {
        index += HEADER;
        input[index] = (byte) attribute;
        pool.read(record, Credential.numberOffset(attribute), number, (short) 0, Scalars.LENGTH);
        short start = (text & 1) != 0 ? 0 : PADDING;
        while (start < Scalars.LENGTH - 1 && number[start] == 0) {
          start++;
        }
        short length = (short) (Scalars.LENGTH - start);
        end += HEADER;
        input[(short) (end - 1)] = (byte) length;
        end = Util.arrayCopyNonAtomic(number, start, input, end, length);
      }
      left >>= 1;
      text >>= 1;
    }
    return end;
  }
}
