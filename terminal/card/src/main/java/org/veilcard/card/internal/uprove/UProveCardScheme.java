package org.veilcard.card.internal.uprove;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import org.veilcard.card.CardFaultException;
import org.veilcard.card.internal.Answer;
import org.veilcard.card.internal.CardScheme;
import org.veilcard.card.internal.Issuance;
import org.veilcard.card.internal.wire.FieldReader;
import org.veilcard.card.internal.wire.FieldWriter;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.uprove.Group;
import org.veilcard.credentials.internal.uprove.TokenSigner;
import org.veilcard.credentials.internal.uprove.UProveSigningKey;
import org.veilcard.credentials.internal.uprove.UProveVerifyingKey;

/** U-Prove on the wire. The message m is context ‖ nonce, and m_d is null. */
public final class UProveCardScheme implements CardScheme {
  private static final byte[] NULL = {};

  @Override
  public void issue(
      Issuance issuance, Issuer issuer, List<byte[]> values, int tokens, Runnable stored)
      throws IOException {
    TokenSigner signer = ((UProveSigningKey) Internals.signingKey(issuer)).begin(values);
    issuance.step(0, signer.z().cardBytes()).end();
    for (int token = 0; token < tokens; token++) {
      BigInteger response = signer.sign(offer -> blind(issuance, offer));
      issuance.step(3, Bytes.fixed(response, Group.SCALAR_BYTES)).end();
      stored.run();
    }
  }

  /** Steps 1 and 2: hands over an offer, and returns the card's blinded challenge. */
  public static BigInteger blind(Issuance issuance, TokenSigner.Offer offer) throws IOException {
    issuance.step(1, offer.a().cardBytes()).end();
    FieldReader in = issuance.step(2, offer.b().cardBytes());
    BigInteger challenge = in.number(Group.SCALAR_BYTES);
    in.end();
    return challenge;
  }

  @Override
  public byte[] challengeData(byte[] context, byte[] nonce) {
    return new FieldWriter().lv(UProveVerifyingKey.message(context, nonce)).lv(NULL).toBytes();
  }

  @Override
  public Answer readAnswer(Request request, byte[] nonce, FieldReader reply)
      throws CardFaultException {
    UProveVerifyingKey key = (UProveVerifyingKey) Internals.verifyingKey(request.issuer());
    byte[] message = UProveVerifyingKey.message(request.context(), nonce);
    ShownToken shown =
        ShownToken.read(reply, key.parameters(), Internals.disclosed(request), message, NULL);
    return new Answer(
        Internals.proof(request, nonce, key.toJson(shown.presentation())), shown.prepared());
  }
}
