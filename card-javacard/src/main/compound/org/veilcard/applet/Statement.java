package org.veilcard.applet;

/**
 * One kind of statement in a compound proof. It keeps nothing between commands: the data of each
 * name what it is about, and {@link Masks} gives the same numbers for the same names.
 */
abstract class Statement extends Component {
  // P2 of COMMIT.
  static final short BEGIN = 0;
  static final short CREDENTIAL = 1;
  static final short EQUAL = 2;
  static final short CONSTANT = 3;
  static final short PSEUDONYM = 4;
  static final short ISSUANCE = 5;
  static final short INEQUALITY = 6;
  static final short UNREVOKED = 7;
  static final short INSPECTION = 8;

  // P2 of RESPOND.
  static final short S_HAT = 0;
  static final short SIGNATURE_HATS = 1;
  static final short M_HAT = 2;
  static final short V_PRIME_HAT = 3;
  static final short GAP_HATS = 4;
  static final short U_HAT = 5;
  static final short WITNESS_HATS = 6;
  static final short K_HAT = 7;

  final RunningProof proof;

  Statement(RunningProof proof) {
    super(proof.parts);
    this.proof = proof;
  }

  /** Checks the statement, whose data are already absorbed, and absorbs its commitments. */
  abstract void commit(short p2, short length);

  /** Adds responses to the reply, for a statement with secrets of its own. */
  void respond(short p2, short length) {}
}
