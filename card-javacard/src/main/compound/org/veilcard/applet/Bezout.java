package org.veilcard.applet;

/**
 * a and b with b·y = a·x + 1, for x and an odd y below 2^64. Every pair takes the same steps.
 *
 * <p>These are the division steps of Bernstein and Yang ("Fast constant-time gcd computation and
 * modular inversion", 2019), of which 187 suffice for 64 bits. They work on two rows (f, a, b),
 * each with f = b·y - a·x. Seven steps at a time are decided on the lowest limbs alone, and their
 * matrix is then applied in one pass. Adding a multiple of (0, y, x) makes a row divisible by 2^7.
 *
 * <p>The rows lie in the buffers a and b, and (0, y, x) in c. Their numbers are in limbs of 7 bits,
 * lowest first and the last one signed, so that all sums fit a short.
 */
final class Bezout extends RamClient {
  /** The length of each number in the message buffer. */
  static final short LENGTH = 10;

  // Their places: the caller puts x and y, and finds a and b.
  static final short X = Ram.PARKING;
  static final short Y = X + LENGTH;
  static final short A = Y + LENGTH;
  static final short B = A + LENGTH;
  private static final short GCD = B + LENGTH;

  private static final short BITS = 7;
  private static final short LIMB = 0x7F;
  private static final short LIMBS = 12;
  private static final short ROUNDS = 27;

  // The numbers of a row.
  private static final short ROW_F = 0;
  private static final short ROW_A = LIMBS;
  private static final short ROW_B = 2 * LIMBS;

  /** A round adds less than y to |a| and x to |b|, so this multiple makes both exceed 1. */
  private static final short LIFT = 32;

  Bezout(Ram ram) {
    super(ram);
  }

  /** Returns whether x and y are coprime. Then a and b exceed 1. Uses a, b and c. */
  boolean solve() {
    byte[] first = a;
    byte[] second = b;
    byte[] zero = c;
    Bytes.clear(first);
    Bytes.clear(zero);

    // (y, 0, 1) and (x, y - 1, x).
    split(Y, first, ROW_F);
    first[ROW_B] = 1;
    split(X, second, ROW_F);
    split(Y, second, ROW_A);
    second[ROW_A]--;
    split(X, second, ROW_B);
    split(Y, zero, ROW_A);
    split(X, zero, ROW_B);

    short delta = 1;
    for (short round = 0; round < ROUNDS; round++) {
      delta = round(delta);
    }

    // The first row has f = ±gcd.
    byte[] message = this.message;
    short sign = (short) (first[ROW_F + LIMBS - 1] | 1);
    join(ROW_F, GCD);
    join(ROW_A, A);
    join(ROW_B, B);
    ExtraBytes.scale(sign, message, GCD, LENGTH, (short) -1);
    Bytes.combine(sign, message, A, LIFT, message, Y, LENGTH, (short) 0);
    Bytes.combine(sign, message, B, LIFT, message, X, LENGTH, (short) 0);
    return ExtraBytes.zeroMask(message, GCD, LENGTH) != 0;
  }

  /** Takes seven steps, and returns the new delta. */
  private short round(short delta) {
    byte[] first = a;
    byte[] second = b;
    byte[] zero = c;

    // After i steps, 2^i·(f, g) = (u·f + v·g, q·f + r·g) in terms of those at the start.
    short f = first[ROW_F];
    short g = second[ROW_F];
    short u = 1;
    short v = 0;
    short q = 0;
    short r = 1;
    for (short step = 0; step < BITS; step++) {
      short odd = (short) -(g & 1);
      short swap = (short) (odd & ((short) -delta >> 15));
      short sign = (short) ((swap | 1) & odd);
      delta = (short) ((delta ^ swap) - swap + 1);
      g += (short) (sign * f);
      q += (short) (sign * u);
      r += (short) (sign * v);
      f += (short) (g & swap);
      u = (short) ((u + (q & swap)) << 1);
      v = (short) ((v + (r & swap)) << 1);
      g >>= 1;
    }

    // 1/y mod 2^7 by Newton's iteration, from y·y = 1 mod 8.
    short y = zero[ROW_A];
    short inverse = (short) (y * (short) (2 - y * y));
    inverse *= (short) (2 - y * inverse);
    short k = (short) (-inverse * (u * first[ROW_A] + v * second[ROW_A]) & LIMB);
    short l = (short) (-inverse * (q * first[ROW_A] + r * second[ROW_A]) & LIMB);

    for (short start = ROW_F; start <= ROW_B; start += LIMBS) {
      // The lowest limb of each sum is zero, and is dropped.
      short s = (short) (u * first[start] + v * second[start] + k * zero[start]);
      short t = (short) (q * first[start] + r * second[start] + l * zero[start]);
      short last = (short) (start + LIMBS - 1);
      for (short i = start; i < last; i++) {
        short next = (short) (i + 1);
        s = (short) ((s >> BITS) + u * first[next] + v * second[next] + k * zero[next]);
        t = (short) ((t >> BITS) + q * first[next] + r * second[next] + l * zero[next]);
        first[i] = (byte) (s & LIMB);
        second[i] = (byte) (t & LIMB);
      }
      first[last] = (byte) (s >> BITS);
      second[last] = (byte) (t >> BITS);
    }
    return delta;
  }

  /** From bytes in the message buffer to limbs. */
  private void split(short offset, byte[] row, short start) {
    short pending = 0;
    short bits = 0;
    short index = LENGTH;
    for (short limb = 0; limb < LIMBS; limb++) {
      if (bits < BITS && index > 0) {
        index--;
        pending |= (short) ((message[(short) (offset + index)] & 0xFF) << bits);
        bits = (short) (bits + 8);
      }
      row[(short) (start + limb)] = (byte) (pending & LIMB);
      pending >>= BITS;
      bits -= BITS;
    }
  }

  /** From limbs of the first row to two's complement in the message buffer. */
  private void join(short limb, short offset) {
    short pending = 0;
    short bits = 0;
    for (short index = LENGTH - 1; index >= 0; index--) {
      for (; bits < 8; bits += BITS) {
        pending |= (short) ((a[limb++] & LIMB) << bits);
      }
      message[(short) (offset + index)] = (byte) pending;
      pending >>= 8;
      bits = (short) (bits - 8);
    }
  }
}
