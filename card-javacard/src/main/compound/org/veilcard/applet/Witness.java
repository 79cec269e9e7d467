package org.veilcard.applet;

/** The record of a credential's revocation witness, a page for each part. */
final class Witness extends Component {
  /** SHA-256(nu), then the index of the handle. */
  static final short HEADER = 0;

  static final short NU = 1;

  /** u / 24, so that one {@link TripleProduct} gives C_u exactly. */
  static final short U = 2;

  /** The power of R_0 that takes the high part of an exponent longer than n. */
  static final short HIGH_BASE = 3;

  static final short PAGES = 4;

  /** In the header. */
  static final short HANDLE = Ram.HASH_LENGTH;

  /** The length of a handle's value. */
  static final short HANDLE_LENGTH = Definition.LONGEST_NUMBER;

  Witness(Parts parts) {
    super(parts);
  }

  /** The handle's index in the Idemix credential in a slot, or {@link IdemixSizes#NO_HANDLE}. */
  short handle(short slot) {
    short record = wallet.root(slot, Wallet.WITNESS);
    return record == Pool.NONE ? IdemixSizes.NO_HANDLE : pool.page(record, HEADER)[HANDLE];
  }

  /** The same for the selected credential. */
  short handle() {
    return handle(credential.slot());
  }

  /** A page of the selected credential's witness. */
  byte[] page(short index) {
    return pool.page(wallet.root(credential.slot(), Wallet.WITNESS), index);
  }

  /** Copies the value of the selected credential's attribute that is, or is to be, its handle. */
  void readHandle(short attribute, byte[] target, short offset) {
    short start = (short) (Credential.numberOffset((short) (attribute + 1)) - HANDLE_LENGTH);
    pool.read(credential.record(), start, target, offset, HANDLE_LENGTH);
  }
}
