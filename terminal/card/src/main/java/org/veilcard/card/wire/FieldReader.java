package org.veilcard.card.wire;

import java.math.BigInteger;
import java.util.Arrays;

/** Takes a card's reply apart, field by field, and never reads past its end. */
public final class FieldReader {
  private final byte[] data;
  private final String subject;
  private int position;

  /** Reads {@code data}, which messages call "the card's {@code subject}". */
  public FieldReader(byte[] data, String subject) {
    this.data = data;
    this.subject = subject;
  }

  /** The next bytes. */
  public byte[] bytes(int length) throws MalformedReplyException {
    if (length > remaining()) {
      throw fault("is cut short");
    }
    position += length;
    return Arrays.copyOfRange(data, position - length, position);
  }

  /** An unsigned big-endian number of a width in bytes. */
  public BigInteger number(int width) throws MalformedReplyException {
    return new BigInteger(1, bytes(width));
  }

  /** One unsigned byte. */
  public int u8() throws MalformedReplyException {
    return number(1).intValue();
  }

  /** Two bytes as an unsigned number. */
  public int u16() throws MalformedReplyException {
    return number(2).intValue();
  }

  /** Four bytes as an unsigned number. */
  public long u32() throws MalformedReplyException {
    return number(4).longValue();
  }

  /** A value behind its length byte. */
  public byte[] lv() throws MalformedReplyException {
    return bytes(u8());
  }

  /** Everything that has not been read. */
  public byte[] rest() throws MalformedReplyException {
    return bytes(remaining());
  }

  /** How many bytes have not been read. */
  public int remaining() {
    return data.length - position;
  }

  /** Checks that everything has been read. */
  public void end() throws MalformedReplyException {
    if (remaining() > 0) {
      throw fault("is too long");
    }
  }

  /** An exception that says "The card's {@code subject} {@code predicate}". */
  public MalformedReplyException fault(String predicate) {
    return new MalformedReplyException("The card's " + subject + " " + predicate);
  }
}
