package org.veilcard.card.internal.uprove;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import org.veilcard.card.CardFaultException;
import org.veilcard.card.internal.Answer;
import org.veilcard.card.internal.CardScheme;
import org.veilcard.card.internal.Issuance;
import org.veilcard.card.internal.Prover;
import org.veilcard.card.internal.Session;
import org.veilcard.card.internal.wire.Command;
import org.veilcard.card.internal.wire.FieldReader;
import org.veilcard.card.internal.wire.FieldWriter;
import org.veilcard.card.internal.wire.Instruction;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Definition;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.uprove.DeviceProof;
import org.veilcard.credentials.internal.uprove.Element;
import org.veilcard.credentials.internal.uprove.Group;
import org.veilcard.credentials.internal.uprove.Statements;
import org.veilcard.credentials.internal.uprove.TokenSigner;
import org.veilcard.credentials.internal.uprove.UProveSigningKey;
import org.veilcard.credentials.internal.uprove.UProveVerifyingKey;

/** U-Prove on the wire. The message m is context ‖ nonce, and m_d is null. */
public final class UProveCardScheme implements CardScheme {
  private static final byte[] NULL = {};

  /** P2 of ISSUE STEP, for the step before step 0. */
  private static final int DEVICE_STEP = 0xFF;

  /** P2 of SHOW. */
  private static final int WITH_STATEMENTS = 1;

  @Override
  public void issue(
      Issuance issuance, Issuer issuer, List<byte[]> values, int tokens, Runnable stored)
      throws IOException {
    UProveSigningKey key = (UProveSigningKey) Internals.signingKey(issuer);
    Group group = key.verifyingKey().parameters().group();
    TokenSigner signer = key.begin(values, nonce -> introduce(issuance, group, nonce));
    issuance.step(0, signer.z().cardBytes()).end();
    for (int token = 0; token < tokens; token++) {
      BigInteger response = signer.sign(offer -> blind(issuance, offer));
      issuance.step(3, Bytes.fixed(response, Group.SCALAR_BYTES)).end();
      stored.run();
    }
  }

  /** The Device step: hands over the issuer's nonce, and returns the card's key with its proof. */
  public static DeviceProof introduce(Issuance issuance, Group group, byte[] nonce)
      throws IOException {
    FieldReader in = issuance.step(DEVICE_STEP, nonce);
    Element key = ShownToken.element(in, group);
    BigInteger c = in.number(Group.SCALAR_BYTES);
    boolean withOffsets = (in.u8() & Answer.OFFSETS) != 0;
    BigInteger r = ShownToken.scalar(in, group);
    in.end();
    return new DeviceProof(key, c, withOffsets ? new Offsets(group, c).remove(r) : r);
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
    UProveVerifyingKey key = key(request.issuer());
    ShownToken shown =
        ShownToken.read(
            reply,
            key.parameters(),
            Internals.disclosed(request),
            Statements.of(Internals.clauses(request)),
            UProveVerifyingKey.message(request.context(), nonce),
            NULL);
    return new Answer(
        Internals.proof(request, nonce, key.toJson(shown.presentation())), shown.prepared());
  }

  @Override
  public Answer prove(Session session, Request request, byte[] nonce) throws IOException {
    Command command =
        showCommand(
            Prover.typeId(request),
            Prover.mask(request),
            Statements.of(Internals.clauses(request)),
            key(request.issuer()).parameters().group(),
            challengeData(request.context(), nonce));
    return Prover.readAnswer(request, nonce, session.read(command, "proof"));
  }

  /** SHOW 1, for a pseudonym, commitments or both. */
  public static Command showCommand(
      byte[] typeId, int mask, Statements asked, Group group, byte[] challengeData) {
    FieldWriter data = new FieldWriter().bytes(typeId).number(mask, 2);
    data.number(Definition.mask(asked.committed()), 2).lv(asked.scope());
    if (asked.hasPseudonym()) {
      data.bytes(group.scopeHint(asked.scope()));
    }
    return Instruction.SHOW.with(WITH_STATEMENTS, data.bytes(challengeData).toBytes());
  }

  private static UProveVerifyingKey key(PublicIssuer issuer) {
    return (UProveVerifyingKey) Internals.verifyingKey(issuer);
  }
}
