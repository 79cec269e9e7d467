package org.veilcard.applet;

import javacard.framework.JCSystem;
import javacard.framework.Util;

/**
 * The compound proof under way, and what its statements share. All that it keeps is five bytes, its
 * {@link MoveList}, the seed in {@link Masks}, and the digest and then c in {@link Ram#challenge}.
 * Carry-over and witness updates name attributes as statements do, and borrow it while there is no
 * proof.
 */
final class RunningProof extends Component {
  /** The length of a type id, which names a credential. */
  static final short CREDENTIAL = Wallet.TYPE_ID_LENGTH;

  /** The length of credential ‖ index, which names an attribute. */
  static final short ATTRIBUTE = CREDENTIAL + 1;

  // Indices into course.
  static final short PHASE = 0;
  static final short SCHEME = 1;
  static final short HAS_ISSUANCE = 2;

  /**
   * Two bytes: the record that has the proof's s, or MASTER_SECRET, or 0 until a statement has one.
   */
  static final short SECRET = 3;

  static final short MASTER_SECRET = -1;

  // Phases. Each of the last three is followed by those that count its commands.
  static final byte IDLE = 0;
  static final byte RESPONDING = 1;
  static final byte UPDATING = 0x10;
  static final byte COMMITTING = 0x20;
  static final byte HASHING = 0x40;

  final ShowHandler showing;
  final Witness witness;
  final MoveList moves;
  final byte[] course = Ram.bytes((short) 5);

  RunningProof(Parts parts, ShowHandler showing) {
    super(parts);
    this.showing = showing;
    witness = new Witness(parts);
    moves = new MoveList(parts);
  }

  static boolean isIdemix(byte scheme) {
    return scheme == Schemes.IDEMIX_1024 || scheme == Schemes.IDEMIX_2048;
  }

  Idemix idemix() {
    return (Idemix) schemes.byCode(course[SCHEME]);
  }

  IdemixKey key() {
    return idemix().key;
  }

  IdemixSizes sizes() {
    return idemix().sizes;
  }

  PlainResponses responses() {
    return idemix().responses;
  }

  /** Selects the credential named at this offset of the message buffer, of whatever scheme. */
  byte find(short offset) {
    Status.require(wallet.select(wallet.find(message, offset)), Status.NO_CREDENTIAL);
    return credential.definition()[Definition.SCHEME];
  }

  /** The same for a credential of the proof's scheme. */
  void selectCredential(short offset) {
    Status.requireEqual(find(offset), course[SCHEME], Status.BAD_VALUE);
  }

  /** Selects the credential of the attribute named at this offset, and returns its index. */
  short selectAttribute(short offset) {
    selectCredential(offset);
    short attribute = message[(short) (offset + CREDENTIAL)];
    Status.requireValid(attribute >= 1 && attribute <= credential.count());
    return attribute;
  }

  /** The same for an attribute that the terminal is to learn something about. */
  short askAbout(short offset) {
    short attribute = selectAttribute(offset);
    showing.checkPermission((short) (1 << attribute));
    return attribute;
  }

  /**
   * Makes a record's s the proof's, or refuses if that has another: there is one s~, and one mask
   * for two secrets would give away their difference. Uses a and b.
   */
  void shareSecret(short record) {
    short earlier = Util.getShort(course, SECRET);
    readSecret(a, (short) 0);
    Util.setShort(course, SECRET, record);
    readSecret(b, (short) 0);
    Status.require(
        earlier == 0 || Bytes.differences(a, b, Persistent.SECRET_LENGTH) == 0,
        Status.OTHER_SECRET);
  }

  /** Copies the proof's s. */
  void readSecret(byte[] target, short offset) {
    short record = Util.getShort(course, SECRET);
    if (record > 0) {
      pool.read(record, IdemixSignature.SECRET, target, offset, Persistent.SECRET_LENGTH);
    } else {
      Util.arrayCopyNonAtomic(
          persistent.masterSecret, (short) 0, target, offset, Persistent.SECRET_LENGTH);
    }
  }

  void requireUserPin() {
    Status.require(session.hasAny(Session.USER), Status.DENIED);
  }

  /** Whether the mask at this place in the selected definition has the attribute. */
  boolean isIn(short mask, short attribute) {
    return (Util.getShort(credential.definition(), mask) & (short) (1 << attribute)) != 0;
  }

  /** Logs a question about the attribute named at this offset. */
  void recordQuestion(short offset) {
    if (log.isOn()) {
      log.recordQuestion(message, offset, (short) (1 << message[(short) (offset + CREDENTIAL)]));
    }
  }

  /** Logs a showing of the selected credential. */
  void recordShowing() {
    if (log.isOn()) {
      JCSystem.beginTransaction();
      log.record(Log.NOWHERE);
      JCSystem.commitTransaction();
    }
  }

  /** Makes the index of the command's attribute, and what follows it, the masks' qualifier. */
  void qualify(short length) {
    Bytes.clear(kept);
    short end = Bytes.min((short) (length - CREDENTIAL), Masks.QUALIFIER_LENGTH);
    Util.arrayCopyNonAtomic(message, (short) (Ram.COMMAND + CREDENTIAL), kept, (short) 0, end);
  }

  /**
   * The attribute of the credential in a slot that gets a handle's shorter mask. That shows in its
   * response, so without the PIN, which revocation needs anyway, there is none.
   */
  short handle(short slot) {
    return session.hasAny(Session.USER) ? witness.handle(slot) : IdemixSizes.NO_HANDLE;
  }

  /** The length of the mask that an attribute of the credential in a slot has in this proof. */
  short maskBits(short slot, short attribute) {
    return sizes().maskBits(attribute, handle(slot));
  }

  /** Writes m~ of the selected credential's attribute to the start of the target. */
  void readMask(short attribute, byte[] target, short length) {
    short bits = maskBits(credential.slot(), attribute);
    idemix().masks.read(Masks.ofAttribute(attribute), bits, (short) 0, target, length);
  }

  /** D = SHA-256(D ‖ x). */
  void absorb(byte[] x, short offset, short length) {
    byte[] digest = challenge;
    sha256.update(digest, (short) 0, Ram.HASH_LENGTH);
    sha256.doFinal(x, offset, length, digest, (short) 0);
  }

  /** Absorbs the commitment in a, and moves it to the parking while the next is computed. */
  void park(short length) {
    absorb(a, (short) 0, length);
    Util.arrayCopyNonAtomic(a, (short) 0, message, Ram.PARKING, length);
  }

  /** Absorbs the commitment in a, and replies with the parked one. */
  void replyWithParked(short length) {
    absorb(a, (short) 0, length);
    reply.add(message, Ram.PARKING, length);
  }

  /** The same, and the one in a follows. */
  void replyWithBoth(short length) {
    replyWithParked(length);
    reply.add(a, (short) 0, length);
  }
}
