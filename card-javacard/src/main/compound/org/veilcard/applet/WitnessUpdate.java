package org.veilcard.applet;

import javacard.framework.Util;

/**
 * WITNESS. The new record is built in free pages and published by one write, so a power cut leaves
 * the old witness or the new.
 */
final class WitnessUpdate extends Component {
  // P2.
  private static final short READ = 0;
  private static final short BEGIN = 1;
  private static final short TAKE_NU = 2;

  // Between the steps, in Ram.kept: the first command's index ‖ y, then these.
  private static final short HANDLE = 0;
  private static final short Y = 1;
  private static final short SLOT = Y + Witness.HANDLE_LENGTH;
  private static final short RECORD = SLOT + 1;

  private static final short BEGIN_LENGTH = RunningProof.ATTRIBUTE + Witness.HANDLE_LENGTH;

  private final RunningProof proof;
  private final Witness witness;
  private final Bezout bezout;

  WitnessUpdate(RunningProof proof) {
    super(proof.parts);
    this.proof = proof;
    witness = proof.witness;
    bezout = new Bezout(ram);
  }

  /** Takes a step, given the phase that the command before left. */
  void step(short step, short length, byte phase) {
    if (step == READ) {
      selectCredential(length, RunningProof.CREDENTIAL);
      if (witness.handle() != IdemixSizes.NO_HANDLE) {
        reply.add(witness.page(Witness.HEADER), (short) 0, Ram.HASH_LENGTH);
      }
      return;
    }
    if (step == BEGIN) {
      begin(length);
    } else {
      Status.requireEqual(phase, (byte) (RunningProof.UPDATING + step), Status.WRONG_STATE);
      Idemix idemix = proof.idemix();
      Status.requireLength(length, idemix.sizes.n);
      wallet.select(kept[SLOT]);
      idemix.key.checkElement();
      idemix.key.select();
      if (step != TAKE_NU) {
        finish();
        return;
      }
      takeAccumulator();
    }
    proof.course[RunningProof.PHASE] = (byte) (RunningProof.UPDATING + step + 1);
  }

  private void selectCredential(short length, short expected) {
    Status.requireLength(length, expected);
    byte scheme = proof.find(Ram.COMMAND);
    Status.requireValid(RunningProof.isIdemix(scheme));
    proof.course[RunningProof.SCHEME] = scheme;
  }

  private void begin(short length) {
    byte[] kept = this.kept;
    selectCredential(length, BEGIN_LENGTH);
    short handle = proof.selectAttribute(Ram.COMMAND);
    Status.requireValid(
        proof.isIn(Definition.GUARDED, handle) && !proof.isIn(Definition.TEXT, handle));
    Util.arrayCopyNonAtomic(
        message, (short) (Ram.COMMAND + RunningProof.CREDENTIAL), kept, HANDLE, SLOT);
    if (isUpdate()) {
      boolean odd = (kept[SLOT - 1] & 1) != 0;
      Status.requireValid(odd && !Bytes.isAtMostOne(kept, Y, Witness.HANDLE_LENGTH));
      Status.requireEqual(witness.handle(), handle, Status.NO_WITNESS);
    }
    kept[SLOT] = (byte) credential.slot();
    Util.setShort(kept, RECORD, parts.allocator.allocate(Witness.PAGES, Pool.NONE));
  }

  /** Whether a handle y is revoked, and not a whole witness given. */
  private boolean isUpdate() {
    return ExtraBytes.zeroMask(kept, Y, Witness.HANDLE_LENGTH) == 0;
  }

  /** nu'^y = nu. */
  private void takeAccumulator() {
    short n = proof.sizes().n;
    if (isUpdate()) {
      proof.key().product.begin();
      includePowerOfCommand(kept, Y, Witness.HANDLE_LENGTH);
      requireResult(witness.page(Witness.NU));
    }
    write(Witness.NU, message, Ram.COMMAND, n);
    sha256.doFinal(message, Ram.COMMAND, n, a, (short) 0);
    a[Witness.HANDLE] = kept[HANDLE];
    write(Witness.HEADER, a, (short) 0, (short) (Witness.HANDLE + 1));
  }

  /** Stores u' if u'^x = nu'. */
  private void finish() {
    IdemixKey key = proof.key();
    short n = proof.sizes().n;
    byte[] u = c;
    if (isUpdate()) {
      update();
      Util.arrayCopyNonAtomic(a, (short) 0, u, (short) 0, n);
    } else {
      Util.arrayCopyNonAtomic(message, Ram.COMMAND, u, (short) 0, n);
    }
    key.product.begin();
    ExtraPowers.includeAttribute(key, u, kept[HANDLE]);
    requireResult(newPage(Witness.NU));

    ExtraPowers.divideSecretByFactor(key, u);
    write(Witness.U, a, (short) 0, n);
    if (witness.handle() == IdemixSizes.NO_HANDLE) {
      key.deriveHighBase(key.r((short) 0), a);
      write(Witness.HIGH_BASE, a, (short) 0, n);
    } else {
      write(Witness.HIGH_BASE, witness.page(Witness.HIGH_BASE), (short) 0, n);
    }
    wallet.setHead(wallet.stack(Wallet.WITNESS), Util.getShort(kept, RECORD));
  }

  /** Leaves u' = u^b·(1/nu')^a in a, for b·y = a·x + 1. The command holds 1/nu'. */
  private void update() {
    IdemixKey key = proof.key();
    PowerProduct product = key.product;
    byte[] message = this.message;
    short last = (short) (proof.sizes().n - 1);
    product.begin();
    product.includeCopy(message, Ram.COMMAND);
    product.includeCopy(newPage(Witness.NU), (short) 0);
    key.finishProduct();
    Status.require(
        Bytes.leadingZeros(a, (short) 0, last) == last && a[last] == 1, Status.BAD_SIGNATURE);

    Bytes.clear(message, Bezout.X, (short) (2 * Bezout.LENGTH));
    short padding = Bezout.LENGTH - Witness.HANDLE_LENGTH;
    witness.readHandle(kept[HANDLE], message, (short) (Bezout.X + padding));
    Util.arrayCopyNonAtomic(kept, Y, message, (short) (Bezout.Y + padding), Witness.HANDLE_LENGTH);
    Status.require(bezout.solve(), Status.FALSE_STATEMENT);

    // The stray 24 of a product with ones turns the stored u / 24 into u.
    product.begin();
    product.includeCopy(witness.page(Witness.U), (short) 0);
    product.includeOne();
    product.includeOne();

    product.begin();
    ram.move(Bezout.B, key.clearExponent(Bezout.LENGTH), Bezout.LENGTH);
    product.includePower(a, (short) 0);
    includePowerOfCommand(message, Bezout.A, Bezout.LENGTH);
    key.finishProduct();
  }

  private void includePowerOfCommand(byte[] exponent, short offset, short length) {
    IdemixKey key = proof.key();
    Util.arrayCopyNonAtomic(exponent, offset, message, key.clearExponent(length), length);
    key.product.includePower(message, Ram.COMMAND);
  }

  private void requireResult(byte[] expected) {
    short n = proof.sizes().n;
    Status.requireEqual(Bytes.differences(a, expected, n), (short) 0, Status.BAD_SIGNATURE);
  }

  private byte[] newPage(short index) {
    return pool.page(Util.getShort(kept, RECORD), index);
  }

  private void write(short page, byte[] source, short offset, short length) {
    Util.arrayCopyNonAtomic(source, offset, newPage(page), (short) 0, length);
  }
}
