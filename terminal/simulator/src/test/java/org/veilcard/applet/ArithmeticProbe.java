package org.veilcard.applet;

import javacard.framework.APDU;
import javacard.framework.Applet;
import javacard.framework.ISO7816;
import javacard.framework.Util;

/** An applet that lays the real arithmetic open: its buffers can be written and read. */
@SuppressWarnings("StatementSwitchToExpressionSwitch") // Written in the applet's dialect.
public final class ArithmeticProbe extends Applet {
  public static final byte WRITE = 1;
  public static final byte READ = 2;
  public static final byte CHOOSE_ROUTES = 3;
  public static final byte TRIPLE = 4;
  public static final byte POWER = 5;
  public static final byte DIVIDE = 6;
  public static final byte MULTIPLY = 7;
  public static final byte SHORT_RESPONSE = 8;
  public static final byte LONG_RESPONSE = 9;
  public static final byte CHALLENGE_HASH = 10;
  public static final byte HIDDEN_POWER = 11;
  public static final byte ROOT = 12;
  public static final byte BEZOUT = 13;

  // Buffers, in P1 of WRITE and READ. P2 counts blocks.
  public static final byte A = 0;
  public static final byte B = 1;
  public static final byte C = 2;
  public static final byte MESSAGE = 3;
  public static final byte CHALLENGE = 4;
  public static final byte KEPT = 5;
  public static final byte MODULUS = 6;
  public static final short BLOCK = 128;

  /** Where the long response's mask is taken from and its result put, behind the secret. */
  public static final short LONG_MASK = 384;

  // The lengths of the results of ROOT and BEZOUT, which are left at the start of a and of b.
  public static final short ROOT_LENGTH = SquareRoot.LENGTH;
  public static final short BEZOUT_LENGTH = Bezout.LENGTH;

  private static final short RECORD = 1;
  private static final short PAGES = 4;
  private static final byte ALL_WORK = 0x1F;

  private final Parts parts = new Parts(PAGES);
  private final byte[] n = new byte[256];
  private final EngineCheck check = new EngineCheck(parts);
  private final DerChallenge challenge = new DerChallenge(parts);
  private final ShortResponse shortResponse = new ShortResponse(parts);
  private final Multiplier multiplier = new Multiplier(parts);
  private final SquareRoot root = new SquareRoot(parts);
  private final Bezout bezout = new Bezout(parts.ram);
  private final Size small = new Size(parts, parts.modulus1024);
  private final Size large = new Size(parts, parts.modulus2048);

  private static final class Size {
    final Modulus modulus;
    final TripleProduct triple;
    final PowerProduct product;
    final LongResponse longResponse;

    Size(Parts parts, Modulus modulus) {
      IdemixSizes sizes = new IdemixSizes(modulus.length);
      this.modulus = modulus;
      triple = new TripleProduct(parts.ram, modulus);
      product = new PowerProduct(parts, modulus);
      longResponse = new LongResponse(parts, sizes.v, sizes.vHat);
    }
  }

  private ArithmeticProbe() {
    parts.claimTheRest();
    parts.persistent.claimPages();
    for (short page = RECORD; page < PAGES; page++) {
      parts.persistent.links[page] = (short) (page + 1);
    }
  }

  public static void install(byte[] parameters, short offset, byte length) {
    new ArithmeticProbe().register();
  }

  @Override
  public void process(APDU apdu) {
    if (selectingApplet()) {
      return;
    }
    byte[] buffer = apdu.getBuffer();
    short length = apdu.setIncomingAndReceive();
    byte p1 = buffer[ISO7816.OFFSET_P1];
    short block = (short) (buffer[ISO7816.OFFSET_P2] * BLOCK);
    if (buffer[ISO7816.OFFSET_INS] == WRITE) {
      Util.arrayCopyNonAtomic(buffer, ISO7816.OFFSET_CDATA, buffer(p1), block, length);
    } else if (buffer[ISO7816.OFFSET_INS] == READ) {
      length = Util.getShort(buffer, ISO7816.OFFSET_CDATA);
      Util.arrayCopyNonAtomic(buffer(p1), block, buffer, (short) 0, length);
      apdu.setOutgoingAndSend((short) 0, length);
    } else {
      compute(
          buffer[ISO7816.OFFSET_INS],
          Util.getShort(buffer, ISO7816.OFFSET_CDATA),
          Util.getShort(buffer, (short) (ISO7816.OFFSET_CDATA + 2)));
    }
  }

  private void compute(byte operation, short length, short other) {
    Ram ram = parts.ram;
    Size size = length == small.modulus.length ? small : large;
    switch (operation) {
      case CHOOSE_ROUTES:
        Status.require(check.run(true) == ALL_WORK, Status.CHIP_FAILED);
        break;
      case TRIPLE:
        size.modulus.selectWithCubes(n);
        size.triple.multiply(n);
        break;
      case POWER:
        size.modulus.select(n);
        size.modulus.power(ram.a, (short) 0, ram.b, ram.a);
        break;
      case DIVIDE:
        TripleProduct.divideByFactor(ram.a, n, length);
        break;
      case MULTIPLY:
        multiplier.multiply((short) 0, length, ram.kept, other);
        break;
      case SHORT_RESPONSE:
        respondShort(length);
        break;
      case LONG_RESPONSE:
        parts.pool.write(RECORD, (short) 0, ram.message, (short) 0, other);
        size.longResponse.seal(RECORD, (short) 0, LONG_MASK);
        size.longResponse.respond(RECORD, (short) 0, LONG_MASK);
        break;
      case HIDDEN_POWER:
        size.modulus.select(n);
        size.product.begin();
        ExtraPowers.includeHidden(size.product, ram.c, other);
        break;
      case ROOT:
        Util.arrayCopyNonAtomic(
            ram.a, (short) 0, ram.message, SquareRoot.INPUT, SquareRoot.INPUT_LENGTH);
        root.extract();
        takeResults(SquareRoot.D, SquareRoot.R, ROOT_LENGTH);
        break;
      case BEZOUT:
        Util.arrayCopyNonAtomic(ram.a, (short) 0, ram.message, Bezout.X, BEZOUT_LENGTH);
        Util.arrayCopyNonAtomic(ram.b, (short) 0, ram.message, Bezout.Y, BEZOUT_LENGTH);
        boolean coprime = bezout.solve();
        takeResults(Bezout.A, Bezout.B, BEZOUT_LENGTH);
        ram.c[0] = coprime ? (byte) 1 : 0;
        break;
      default:
        challenge.ofCommitments(ram.a, ram.b, length);
        break;
    }
  }

  private void takeResults(short first, short second, short length) {
    Ram ram = parts.ram;
    Util.arrayCopyNonAtomic(ram.message, first, ram.a, (short) 0, length);
    Util.arrayCopyNonAtomic(ram.message, second, ram.b, (short) 0, length);
  }

  /** The secret is in kept, and the mask at the start of the message buffer. */
  private void respondShort(short width) {
    Ram ram = parts.ram;
    short start = ShortResponse.start(width);
    shortResponse.startSealing();
    Util.arrayCopyNonAtomic(ram.kept, (short) 0, ram.a, ShortResponse.SECRET, Ram.HASH_LENGTH);
    Util.arrayCopyNonAtomic(ram.message, (short) 0, ram.c, start, width);
    shortResponse.seal(width);
    Util.arrayCopyNonAtomic(ram.c, start, ram.message, (short) 0, width);

    shortResponse.startResponding();
    Util.arrayCopyNonAtomic(ram.kept, (short) 0, ram.a, ShortResponse.SECRET, Ram.HASH_LENGTH);
    shortResponse.respond((short) 0, width);
  }

  private byte[] buffer(byte which) {
    Ram ram = parts.ram;
    switch (which) {
      case A:
        return ram.a;
      case B:
        return ram.b;
      case C:
        return ram.c;
      case MESSAGE:
        return ram.message;
      case CHALLENGE:
        return ram.challenge;
      case KEPT:
        return ram.kept;
      default:
        return n;
    }
  }
}
