package org.veilcard.applet;

/** The card holds a credential with these disclosed values: the proof of a plain showing. */
final class Possession extends Statement {
  private static final short MASK = Ram.COMMAND + RunningProof.CREDENTIAL;

  private final ProofReply disclosure;

  Possession(RunningProof proof, ProofReply disclosure) {
    super(proof);
    this.disclosure = disclosure;
  }

  @Override
  void commit(short p2, short length) {
    Status.requireLength(length, (short) (RunningProof.CREDENTIAL + 2));
    proof.selectCredential(Ram.COMMAND);
    short mask = proof.showing.takeMask(MASK);
    proof.showing.checkPermission(mask);
    proof.moves.mark(credential.slot(), MoveList.SIGNATURE);
    proof.shareSecret(credential.record());
    proof.recordShowing();

    Idemix idemix = proof.idemix();
    short n = idemix.sizes.n;
    idemix.showing.commit(proof.handle(credential.slot()));
    proof.absorb(b, (short) 0, n);
    proof.replyWithBoth(n);
    for (short attribute = 1; attribute <= credential.count(); attribute++) {
      if ((mask & (short) (1 << attribute)) != 0) {
        idemix.signature.readAttribute(attribute, a, (short) 0);
        proof.absorb(a, (short) 0, Credential.NUMBER_LENGTH);
      }
    }
    disclosure.startValues(mask);
  }

  @Override
  void respond(short p2, short length) {
    PlainResponses responses = proof.responses();
    if (p2 == S_HAT) {
      Status.requireLength(length, (short) 1);
      proof.moves.mark(MoveList.CARD, MoveList.SECRET);
      IdemixSizes sizes = proof.sizes();
      short secret = responses.extend(sizes.mHat, Persistent.SECRET_LENGTH);
      proof.readSecret(message, secret);
      responses.complete(
          secret, Persistent.SECRET_LENGTH, sizes.mHat, Masks.S_TILDE, sizes.mTildeBits);
    } else if (p2 == SIGNATURE_HATS) {
      Status.requireLength(length, RunningProof.CREDENTIAL);
      proof.selectCredential(Ram.COMMAND);
      proof.moves.mark(credential.slot(), MoveList.SIGNATURE);
      responses.addForE();
      responses.addForW();
    } else {
      Status.requireLength(length, RunningProof.ATTRIBUTE);
      short attribute = proof.selectAttribute(Ram.COMMAND);
      proof.moves.mark(credential.slot(), attribute);
      responses.addForAttribute(attribute, proof.maskBits(credential.slot(), attribute));
    }
  }
}
