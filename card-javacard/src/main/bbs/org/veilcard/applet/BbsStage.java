package org.veilcard.applet;

/**
 * What issuance and the two kinds of showing share: the arithmetic, and the layout of the selected
 * credential and its key. Points are stored as x ‖ y.
 *
 * <pre>
 * key          domain(32) ‖ secrets(1), in the room of a point; W1; P1 + domain·Q1; each H_i
 * own part     A ‖ X ‖ B ‖ statement(32), then x ‖ x-bar ‖ bias for e, for s and for each attribute
 * </pre>
 *
 * <p>An ordinary credential has one secret, s, as message 0, and attribute i as message i. A
 * <em>pass</em> has no secret, so attribute i is message i - 1.
 */
abstract class BbsStage extends Component {
  static final short SCALAR = BbsScalars.LENGTH;
  static final short POINT = BlsCurve.POINT_LENGTH;
  static final short COMPRESSED = BlsCurve.COMPRESSED_LENGTH;

  // Elements of the key.
  static final short KEY_W1 = 1;
  static final short KEY_BASE = 2;
  static final short KEY_GENERATORS = 3;

  // Offsets in the credential's own part. X = B - e·A, which is SK·A.
  static final short A = 0;
  static final short X = A + POINT;
  static final short B = X + POINT;
  static final short STATEMENT = B + POINT;
  static final short SECRET_E = STATEMENT + Ram.HASH_LENGTH;
  static final short STORED_SECRET_LENGTH = BbsScalars.SECRET_LENGTH + SCALAR;

  final BbsScalars scalars;
  final BlsCurve curve;

  BbsStage(Parts parts, BbsScalars scalars, BlsCurve curve) {
    super(parts);
    this.scalars = scalars;
    this.curve = curve;
  }

  /** Where an attribute lies as a secret. Attribute 0 is s. */
  static short secret(short attribute) {
    return (short) (SECRET_E + (attribute + 1) * STORED_SECRET_LENGTH);
  }

  /** 1 for an ordinary credential, and 0 for a pass. */
  final short secretCount() {
    return ((byte[]) persistent.pages[credential.key()])[SCALAR];
  }

  final void read(short offset, byte[] target, short targetOffset, short length) {
    offset += Credential.schemePartOffset(credential.count());
    pool.read(credential.record(), offset, target, targetOffset, length);
  }

  /** Makes A, X or B the curve's base. */
  final void loadBase(short offset) {
    read(offset, a, BlsCurve.BASE, POINT);
  }

  /** Makes an element of the key the curve's base or sum. */
  final void loadKeyPoint(short element, short place) {
    pool.read(credential.key(), (short) (element * POINT), a, place, POINT);
  }

  final void readDomain(byte[] target, short offset) {
    pool.read(credential.key(), (short) 0, target, offset, SCALAR);
  }

  /**
   * Seals a mask for a stored secret. Mask and bias are below r, so their sum fits. Uses the end of
   * b.
   */
  final void sealFor(short secret, byte[] mask, short offset) {
    read((short) (secret + BbsScalars.SECRET_LENGTH), b, BbsScalars.BIAS, SCALAR);
    Bytes.add(mask, offset, b, BbsScalars.BIAS, SCALAR, (short) 0);
  }

  /** Starts a showing's reply with the form, and the challenge that starts {@link Ram#kept}. */
  final void startReply(boolean prepared, short challengeLength) {
    reply.addByte((byte) (CardScheme.FORM_OFFSETS | (prepared ? CardScheme.FORM_PREPARED : 0)));
    reply.add(kept, (short) 0, challengeLength);
  }
}
