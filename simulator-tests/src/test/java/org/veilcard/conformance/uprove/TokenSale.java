package org.veilcard.conformance.uprove;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import org.veilcard.card.Card;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.uprove.UProveDriver;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.uprove.PrimeOrderGroup;
import org.veilcard.credentials.uprove.TokenSigner;
import org.veilcard.credentials.uprove.UProveSigningKey;

/** An issuance of the sample pass that has come as far as step 0, for a case to go on by hand. */
final class TokenSale {
  final IssuanceCommands issuance;
  final TokenSigner signer;

  TokenSale(Rig rig, Card card) throws IOException {
    issuance = new IssuanceCommands(card.session(), rig.issuer().publicHalf());
    issuance.load(issuance.begin(1), values(rig));
    signer = key(rig).begin(values(rig));
  }

  static PrimeOrderGroup group(Rig rig) {
    return key(rig).verifyingKey().parameters().group();
  }

  static List<byte[]> values(Rig rig) {
    return AttributeValues.encode(rig.scheme(), Samples.PASS, Samples.VALUES);
  }

  static UProveSigningKey key(Rig rig) {
    return (UProveSigningKey) rig.issuer().signingKey();
  }

  TokenSale sendZ() throws IOException {
    issuance.step(0, signer.z().cardBytes()).end();
    return this;
  }

  /** Runs steps 1 and 2, and returns the honest r. */
  BigInteger sign() throws IOException {
    return signer.sign(offer -> UProveDriver.blind(issuance, offer));
  }
}
