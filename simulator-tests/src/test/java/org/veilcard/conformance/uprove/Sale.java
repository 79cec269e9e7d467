package org.veilcard.conformance.uprove;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import org.veilcard.card.Card;
import org.veilcard.card.internal.Issuance;
import org.veilcard.card.internal.Session;
import org.veilcard.card.internal.uprove.UProveCardScheme;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.Values;
import org.veilcard.credentials.internal.uprove.Group;
import org.veilcard.credentials.internal.uprove.TokenSigner;
import org.veilcard.credentials.internal.uprove.UProveSigningKey;

/** An issuance of the sample pass that has come as far as step 0, for a case to go on by hand. */
final class Sale {
  final Issuance issuance;
  final TokenSigner signer;

  Sale(Rig rig, Card card) throws IOException {
    issuance = new Issuance(Session.of(card), rig.issuer().publicHalf());
    issuance.load(issuance.begin(1), values(rig));
    signer = key(rig).begin(values(rig));
  }

  static Group group(Rig rig) {
    return key(rig).verifyingKey().parameters().group();
  }

  static List<byte[]> values(Rig rig) {
    return Values.encode(rig.scheme(), Samples.PASS, Samples.VALUES);
  }

  static UProveSigningKey key(Rig rig) {
    return (UProveSigningKey) Internals.signingKey(rig.issuer());
  }

  Sale sendZ() throws IOException {
    issuance.step(0, signer.z().cardBytes()).end();
    return this;
  }

  /** Runs steps 1 and 2, and returns the honest r. */
  BigInteger sign() throws IOException {
    return signer.sign(offer -> UProveCardScheme.blind(issuance, offer));
  }
}
