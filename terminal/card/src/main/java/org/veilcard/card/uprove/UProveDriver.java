package org.veilcard.card.uprove;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.veilcard.card.spi.Answer;
import org.veilcard.card.spi.CardDriver;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.IssuerLink;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.TypeDefinition;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.credentials.uprove.DeviceProof;
import org.veilcard.credentials.uprove.Element;
import org.veilcard.credentials.uprove.PrimeOrderGroup;
import org.veilcard.credentials.uprove.Statements;
import org.veilcard.credentials.uprove.TokenMessages;
import org.veilcard.credentials.uprove.TokenSigner;
import org.veilcard.credentials.uprove.UProveVerifyingKey;

/** U-Prove on the wire. The message m is context ‖ nonce, and m_d is null. */
public final class UProveDriver implements CardDriver {
  private static final byte[] NULL = {};

  /** P2 of ISSUE STEP, for the step before step 0. */
  private static final int DEVICE_STEP = 0xFF;

  /** P2 of SHOW. */
  private static final int WITH_STATEMENTS = 1;

  /** For the service loader. */
  public UProveDriver() {}

  @Override
  public Set<Scheme> schemes() {
    return Set.of(Scheme.UPROVE_P256, Scheme.UPROVE_2048);
  }

  @Override
  public void receive(
      IssuanceCommands card, IssuanceTerms terms, IssuerLink issuer, int count, Runnable stored)
      throws IOException {
    PrimeOrderGroup group = UProveVerifyingKey.of(terms.issuer()).parameters().group();
    JsonNode device = Json.object();
    if (terms.issuer().type().isDeviceProtected()) {
      byte[] nonce = Json.hex(issuer.ask(TokenMessages.DEVICE, Json.object()), "nonce");
      device = TokenMessages.toJson(introduce(card, group, nonce));
    }
    card.step(
            0,
            TokenMessages.element(issuer.ask(TokenMessages.BEGIN, device), "z", group).cardBytes())
        .end();
    for (int token = 0; token < count; token++) {
      JsonNode offer = issuer.ask(TokenMessages.OFFER, Json.object());
      BigInteger c =
          blind(
              card,
              new TokenSigner.Offer(
                  TokenMessages.element(offer, "a", group),
                  TokenMessages.element(offer, "b", group)));
      JsonNode signed = issuer.ask(TokenMessages.SIGN, TokenMessages.put(Json.object(), "c", c));
      card.step(3, Octets.fixed(TokenMessages.scalar(signed, "r"), PrimeOrderGroup.SCALAR_BYTES))
          .end();
      stored.run();
    }
  }

  /** The Device step: hands over the issuer's nonce, and returns the card's key with its proof. */
  public static DeviceProof introduce(
      IssuanceCommands issuance, PrimeOrderGroup group, byte[] nonce) throws IOException {
    FieldReader in = issuance.step(DEVICE_STEP, nonce);
    Element key = ShownToken.element(in, group);
    BigInteger c = in.number(PrimeOrderGroup.SCALAR_BYTES);
    boolean withOffsets = (in.u8() & Answer.OFFSETS) != 0;
    UnaryOperator<BigInteger> finish =
        withOffsets ? new TokenOffsets(group, c)::remove : UnaryOperator.identity();
    BigInteger r = finish.apply(ShownToken.scalar(in, group));
    // A card flashed from 0.1.0 does not blind its key.
    BigInteger forBlinding =
        in.remaining() == 0 ? BigInteger.ZERO : finish.apply(ShownToken.scalar(in, group));
    in.end();
    return new DeviceProof(key, c, r, forBlinding);
  }

  /** Steps 1 and 2: hands over an offer, and returns the card's blinded challenge. */
  public static BigInteger blind(IssuanceCommands issuance, TokenSigner.Offer offer)
      throws IOException {
    issuance.step(1, offer.a().cardBytes()).end();
    FieldReader in = issuance.step(2, offer.b().cardBytes());
    BigInteger challenge = in.number(PrimeOrderGroup.SCALAR_BYTES);
    in.end();
    return challenge;
  }

  @Override
  public byte[] challengeData(byte[] context, byte[] nonce) {
    return new FieldWriter().lv(UProveVerifyingKey.message(context, nonce)).lv(NULL).toBytes();
  }

  @Override
  public Answer readAnswer(Request request, byte[] nonce, FieldReader reply)
      throws MalformedReplyException {
    UProveVerifyingKey key = UProveVerifyingKey.of(request.issuer());
    ShownToken shown =
        ShownToken.read(
            reply,
            key.parameters(),
            request.clauses().only().disclosed(),
            Statements.of(request.clauses()),
            UProveVerifyingKey.message(request.context(), nonce),
            NULL);
    return new Answer(Proof.of(request, nonce, key.toJson(shown.presentation())), shown.prepared());
  }

  @Override
  public Answer prove(CardSession session, Scheme scheme, Request request, byte[] nonce)
      throws IOException {
    WireCommand command =
        showCommand(
            ShowCommands.typeId(request),
            ShowCommands.mask(request),
            Statements.of(request.clauses()),
            UProveVerifyingKey.of(request.issuer()).parameters().group(),
            challengeData(request.context(), nonce));
    return ShowCommands.readAnswer(request, nonce, session.read(command, "proof"));
  }

  /** SHOW 1, for a pseudonym, commitments or both. */
  public static WireCommand showCommand(
      byte[] typeId, int mask, Statements asked, PrimeOrderGroup group, byte[] challengeData) {
    FieldWriter data = new FieldWriter().bytes(typeId).number(mask, 2);
    data.number(TypeDefinition.mask(asked.committed()), 2).lv(asked.scope());
    if (asked.hasPseudonym()) {
      data.bytes(group.scopeHint(asked.scope()));
    }
    return Instruction.SHOW.with(WITH_STATEMENTS, data.bytes(challengeData).toBytes());
  }
}
