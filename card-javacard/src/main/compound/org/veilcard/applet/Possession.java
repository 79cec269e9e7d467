package org.veilcard.applet;

/** The card holds a credential with these disclosed values: the proof of a plain showing. */
final class Possession extends Statement {
  private static final short MASK = Ram.COMMAND + Proof.CREDENTIAL;

  private final Disclosure disclosure;

  Possession(Proof proof, Disclosure disclosure) {
    super(proof);
    this.disclosure = disclosure;
  }

  @Override
  void commit(short p2, short length) {
    Status.requireLength(length, (short) (Proof.CREDENTIAL + 2));
    proof.selectCredential(Ram.COMMAND);
    short mask = proof.showing.takeMask(MASK);
    proof.showing.checkPermission(mask);
    proof.recordShowing();

    Idemix idemix = proof.idemix();
    short n = idemix.sizes.n;
    idemix.showing.commit(proof.handle(credential.slot()));
    proof.absorb(ram.b, (short) 0, n);
    proof.replyWithBoth(n);
    for (short attribute = 1; attribute <= credential.count(); attribute++) {
      if ((mask & (short) (1 << attribute)) != 0) {
        idemix.signature.readAttribute(attribute, ram.a, (short) 0);
        proof.absorb(ram.a, (short) 0, Credential.NUMBER_LENGTH);
      }
    }
    disclosure.startValues(mask);
  }

  @Override
  void respond(short p2, short length) {
    PlainResponses responses = proof.responses();
    if (p2 == S_HAT) {
      Status.requireLength(length, (short) 1);
      responses.addForAttributes(PlainResponses.SECRET_KEY);
    } else if (p2 == SIGNATURE_HATS) {
      Status.requireLength(length, Proof.CREDENTIAL);
      proof.selectCredential(Ram.COMMAND);
      responses.addForE();
      responses.addForW();
    } else {
      Status.requireLength(length, Proof.ATTRIBUTE);
      short attribute = proof.selectAttribute(Ram.COMMAND);
      responses.addForAttribute(attribute, proof.maskBits(credential.slot(), attribute));
    }
  }
}
