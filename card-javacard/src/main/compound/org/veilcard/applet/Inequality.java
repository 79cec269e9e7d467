package org.veilcard.applet;

/**
 * m ≥ K or m ≤ K, by Boudot's proof that the gap g is not negative. With R the attribute's base:
 *
 * <pre>
 * 2^840·g = d² + r        t = d·u        C = R^d S^u
 * T_0 = C^d~ R^(2^840·μ + r~) S^¬t~      T_1 = R^d~ S^u~
 * </pre>
 *
 * <p>where μ is ¬m~ for ≥, and m~ for ≤.
 */
final class Inequality extends Statement {
  private static final short GAP_LENGTH = SquareRoot.INPUT_LENGTH;
  private static final short LENGTH = RunningProof.ATTRIBUTE + 1 + GAP_LENGTH;

  // In the qualifier, after the attribute's index.
  private static final short SENSE = 1;
  private static final short BOUND = 2;

  private static final byte AT_LEAST = 0;
  private static final byte AT_MOST = 1;

  private static final short D_BITS = 452;
  private static final short R_BITS = 453;

  /** 2^840, in bytes. r~ fits below it. */
  private static final short SCALE = 105;

  /** Where 2^840·μ + r~ is put together, in 256 bytes. */
  private static final short EXPONENT_END = Ram.COMMAND + Ram.NUMBER_LENGTH;

  private final SquareRoot root;

  Inequality(RunningProof proof) {
    super(proof);
    root = new SquareRoot(parts);
  }

  @Override
  void commit(short p2, short length) {
    short attribute = take(p2, length);
    proof.recordQuestion(Ram.COMMAND);
    Status.requireEqual(putGap(attribute), (short) 0, Status.FALSE_STATEMENT);
    root.extract();

    IdemixSizes sizes = proof.sizes();
    IdemixKey key = proof.key();
    PowerProduct product = key.product;
    byte[] base = key.r(attribute);
    short dTildeBits = (short) (D_BITS + sizes.slack);
    key.select();

    product.begin();
    key.includeLongPowerOfS(Masks.U, sizes.blindingBits);
    copyRoot(SquareRoot.D, key.clearExponent(SquareRoot.LENGTH));
    ExtraPowers.includeHidden(product, base, SquareRoot.LENGTH);
    key.finishCommitment();
    proof.park(sizes.n);

    product.begin();
    key.includeMaskPower(message, Ram.PARKING, Masks.D_TILDE, dTildeBits);
    key.includeLongPowerOfS(
        (short) (Masks.T_TILDE | Masks.COMPLEMENT), (short) (dTildeBits + sizes.blindingBits));
    includeScaledMask(attribute, base);
    key.finishCommitment();
    proof.absorb(a, (short) 0, sizes.n);

    product.begin();
    key.includeMaskPower(base, (short) 0, Masks.D_TILDE, dTildeBits);
    key.includeLongPowerOfS(Masks.U_TILDE, sizes.vPrimeTildeBits);
    key.finishCommitment();
    proof.replyWithParked(sizes.n);
  }

  /**
   * A false statement is not refused here, or this would be a way to ask unlogged. Its gap wraps
   * around, and the masks hide that as they do any other.
   */
  @Override
  void respond(short p2, short length) {
    short attribute = take(p2, length);
    IdemixSizes sizes = proof.sizes();
    PlainResponses responses = proof.responses();
    if (p2 == U_HAT) {
      responses.addForBlinding(Masks.U, Masks.U_TILDE);
      return;
    }
    putGap(attribute);
    root.extract();

    short dTildeBits = (short) (D_BITS + sizes.slack);
    short rTildeBits = (short) (R_BITS + sizes.slack);
    short tTildeBits = (short) (dTildeBits + sizes.blindingBits);
    short width = IdemixSizes.bytes((short) (rTildeBits + 1));
    short tWidth = IdemixSizes.bytes((short) (tTildeBits + 1));
    short tLength = (short) (sizes.blinding + SquareRoot.LENGTH);
    short d = responses.extend(width, SquareRoot.LENGTH);
    short r = responses.extend(width, SquareRoot.LENGTH);
    short t = responses.extend(tWidth, tLength);

    // The multiplier takes d from the start of the buffer, which is then cleared for d^ again.
    copyRoot(SquareRoot.D, (short) 0);
    responses.putMask(Masks.U, sizes.blindingBits, t, sizes.blinding);
    responses.multiplier.multiply(t, sizes.blinding, message, SquareRoot.LENGTH);
    Bytes.clear(message, (short) 0, SquareRoot.LENGTH);

    copyRoot(SquareRoot.D, d);
    copyRoot(SquareRoot.R, r);
    responses.complete(d, SquareRoot.LENGTH, width, Masks.D_TILDE, dTildeBits);
    responses.complete(r, SquareRoot.LENGTH, width, Masks.R_TILDE, rTildeBits);
    responses.complete(t, tLength, tWidth, Masks.T_TILDE, tTildeBits);
  }

  /** Checks the command, and returns its attribute. The rest of it lives on in the qualifier. */
  private short take(short p2, short length) {
    Status.requireLength(length, LENGTH);
    proof.moves.tag(p2, length);
    short attribute = proof.askAbout(Ram.COMMAND);
    proof.qualify(length);
    byte sense = kept[SENSE];
    Status.requireValid(!proof.isIn(Definition.TEXT, attribute));
    Status.requireValid(attribute != proof.handle(credential.slot()));
    Status.requireValid(sense == AT_LEAST || sense == AT_MOST);
    return attribute;
  }

  /** Gives the gap modulo 2^64 to the square root, and returns -1 if it is negative, or else 0. */
  private short putGap(short attribute) {
    short end = (short) (SquareRoot.INPUT + GAP_LENGTH);
    proof
        .idemix()
        .signature
        .readAttribute(attribute, message, (short) (end - Credential.NUMBER_LENGTH));
    short sign = kept[SENSE] == AT_LEAST ? (short) 1 : -1;
    return Bytes.combine(
        sign, message, SquareRoot.INPUT, (short) -sign, kept, BOUND, GAP_LENGTH, (short) 0);
  }

  private void copyRoot(short from, short to) {
    ram.move(from, to, SquareRoot.LENGTH);
  }

  /** Includes R^(2^840·μ + r~). */
  private void includeScaledMask(short attribute, byte[] base) {
    Idemix idemix = proof.idemix();
    PowerProduct product = idemix.key.product;
    short n = idemix.sizes.n;
    short muLength = (short) (idemix.sizes.mTildeBits / 8);
    short mu = (short) (EXPONENT_END - SCALE - muLength);

    short rTildeBits = (short) (R_BITS + idemix.sizes.slack);
    idemix.masks.read(Masks.R_TILDE, rTildeBits, (short) 0, message, Ram.NUMBER_LENGTH);
    ram.move((short) 0, Ram.COMMAND, Ram.NUMBER_LENGTH);
    proof.readMask(attribute, message, n);
    ram.move((short) (n - muLength), mu, muLength);
    if (kept[SENSE] == AT_LEAST) {
      Bytes.complement(message, mu, muLength);
    }

    ram.move((short) (EXPONENT_END - n), (short) 0, n);
    byte topOfLow = idemix.key.splitLow();
    product.includePower(base, (short) 0);
    if (n < Ram.NUMBER_LENGTH) {
      byte[] highBase = product.next();
      idemix.key.deriveHighBase(base, highBase);
      ram.move(Ram.COMMAND, (short) 0, n);
      idemix.key.splitHigh(topOfLow);
      product.includePower(highBase, (short) 0);
    }
  }
}
