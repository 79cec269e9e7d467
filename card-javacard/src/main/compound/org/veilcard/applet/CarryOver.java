package org.veilcard.applet;

import javacard.framework.Util;

/**
 * A value that an issuance takes from a stored credential, unseen by the issuer. The new record
 * notes its source, whose mask {@link Recipient} needs.
 */
final class CarryOver extends Component {

  private final RunningProof proof;

  CarryOver(RunningProof proof) {
    super(proof.parts);
    this.proof = proof;
  }

  /** The slot that an attribute of the credential with this first page was carried from. */
  static short sourceSlot(byte[] definition, short attribute) {
    return (short) (definition[(short) (Credential.SOURCES + attribute)] >> 4);
  }

  /** The index that it has there. */
  static short sourceAttribute(byte[] definition, short attribute) {
    return (short) (definition[(short) (Credential.SOURCES + attribute)] & 0x0F);
  }

  /** Fills an attribute of the credential being issued from the field at this offset. */
  void take(short attribute, short field) {
    short slot = credential.slot();
    short record = credential.record();
    short key = credential.key();
    byte[] target = credential.definition();
    Status.require(RunningProof.isIdemix(target[Definition.SCHEME]), Status.UNSUPPORTED);
    proof.course[RunningProof.SCHEME] = target[Definition.SCHEME];
    boolean text = proof.isIn(Definition.TEXT, attribute);
    boolean guarded = proof.isIn(Definition.GUARDED, attribute);
    boolean openToGates = isOpenToGates(attribute);
    short valueOffset = valueOffset(attribute);

    short name = (short) (field + 1);
    short source = proof.askAbout(name);
    Status.requireValid(text == proof.isIn(Definition.TEXT, source));
    Status.require(guarded || !proof.isIn(Definition.GUARDED, source), Status.DENIED);
    Status.require(!openToGates || isOpenToGates(source), Status.DENIED);
    proof.recordQuestion(name);

    // The value's length is secret too. So its whole place is copied, and the length byte as a
    // block, which takes as long whether or not it changes the cell.
    short width = text ? Definition.LONGEST_TEXT : Definition.LONGEST_NUMBER;
    copy(valueOffset(source), record, valueOffset, width);
    copy(
        Credential.numberOffset(source),
        record,
        Credential.numberOffset(attribute),
        Credential.NUMBER_LENGTH);
    copy(
        (short) (Credential.LENGTHS + source),
        record,
        (short) (Credential.LENGTHS + attribute),
        (short) 1);
    target[(short) (Credential.SOURCES + attribute)] = (byte) (credential.slot() << 4 | source);
    credential.select(slot, record, key);
  }

  private boolean isOpenToGates(short attribute) {
    return proof.isIn(Definition.GATE, (short) 0) && proof.isIn(Definition.GATE, attribute);
  }

  private short valueOffset(short attribute) {
    short text = Util.getShort(credential.definition(), Definition.TEXT);
    return Credential.valueOffset(proof.idemix(), credential.count(), text, attribute);
  }

  /** From the selected credential's record to another. */
  private void copy(short from, short record, short to, short length) {
    pool.read(credential.record(), from, a, (short) 0, length);
    pool.write(record, to, a, (short) 0, length);
  }
}
