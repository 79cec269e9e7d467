package org.veilcard.card.idemix;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import org.veilcard.card.spi.Answer;
import org.veilcard.card.spi.CardDriver;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.IssuerLink;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.idemix.AccumulatorWitness;
import org.veilcard.credentials.idemix.Commitment;
import org.veilcard.credentials.idemix.CompoundProof;
import org.veilcard.credentials.idemix.DisclosureProof;
import org.veilcard.credentials.idemix.IdemixMessages;
import org.veilcard.credentials.idemix.IdemixMessages.Committed;
import org.veilcard.credentials.idemix.IdemixMessages.Opening;
import org.veilcard.credentials.idemix.IdemixMessages.Signed;
import org.veilcard.credentials.idemix.IssuerSignature;
import org.veilcard.credentials.idemix.LinkedIssuance;

/** Idemix on the wire. */
public final class IdemixDriver implements CardDriver {
  /** For the service loader. */
  public IdemixDriver() {}

  @Override
  public Set<Scheme> schemes() {
    return Set.of(Scheme.IDEMIX_1024, Scheme.IDEMIX_2048);
  }

  @Override
  public void receive(
      IssuanceCommands card, IssuanceTerms terms, IssuerLink issuer, int count, Runnable stored)
      throws IOException {
    Opening opening = Opening.fromJson(issuer.ask(IdemixMessages.BEGIN, Json.object()));
    Committed committed =
        terms.request().isEmpty()
            ? new Committed(commit(card, opening.context(), opening.nonce()), Optional.empty())
            : new CompoundProver(card.session(), card.scheme(), terms.basis())
                .proveForIssuance(
                    LinkedIssuance.context(terms), opening.nonce(), opening.context());
    Signed signed = Signed.fromJson(issuer.ask(IdemixMessages.SIGN, committed.toJson()));
    deliver(card, signed.signature());
    if (terms.issuer().type().isRevocable()) {
      AccumulatorWitness first =
          signed
              .witness()
              .orElseThrow(
                  () ->
                      new RefusedException(
                          "The issuer sent no witness for a revocable credential"));
      witness(card.session(), terms.issuer()).set(first);
    }
    stored.run();
  }

  @Override
  public WitnessCommands witness(CardSession session, PublicIssuer issuer) {
    return new WitnessCommands(session, issuer);
  }

  /** Step 0: has the card commit to its master secret. */
  public Commitment commit(IssuanceCommands issuance, byte[] context, byte[] nonce)
      throws IOException {
    Widths widths = Widths.of(issuance.scheme());
    FieldReader in = issuance.step(0, challengeData(context, nonce));
    Commitment commitment =
        new Commitment(
            in.number(widths.n()),
            in.number(Widths.HASH),
            in.number(Widths.NONCE),
            in.number(widths.mHat()),
            in.number(widths.vPrimeHat()));
    in.end();
    return commitment;
  }

  /** Steps 1 to 4: hands over the signature and its proof, which the card checks and stores. */
  public void deliver(IssuanceCommands issuance, IssuerSignature signature) throws IOException {
    Widths widths = Widths.of(issuance.scheme());
    int lowBits = Byte.SIZE * widths.n();
    BigInteger vHigh = signature.v().shiftRight(lowBits);
    List<FieldWriter> steps =
        List.of(
            new FieldWriter().number(signature.a(), widths.n()),
            new FieldWriter()
                .number(signature.e(), widths.e())
                .number(signature.c(), Widths.HASH)
                .number(vHigh, widths.v() - widths.n()),
            new FieldWriter().number(signature.v().subtract(vHigh.shiftLeft(lowBits)), widths.n()),
            new FieldWriter().number(signature.se(), widths.n()));
    for (int i = 0; i < steps.size(); i++) {
      issuance.step(i + 1, steps.get(i).toBytes()).end();
    }
  }

  @Override
  public byte[] challengeData(byte[] context, byte[] nonce) {
    return new FieldWriter().bytes(context).bytes(nonce).toBytes();
  }

  @Override
  public Answer readAnswer(Request request, byte[] nonce, FieldReader in)
      throws MalformedReplyException {
    Widths widths = Widths.of(request.issuer().scheme());
    BigInteger aPrime = in.number(widths.n());
    BigInteger c = in.number(Widths.HASH);
    int form = in.u8();
    IdemixOffsets offsets = (form & Answer.OFFSETS) == 0 ? IdemixOffsets.NONE : IdemixOffsets.of(c);
    BigInteger eHat = response(in, widths.eHat(), offsets.small());

    SortedSet<Integer> disclosedIndices = request.clauses().only().disclosed();
    SortedMap<Integer, BigInteger> hidden = new TreeMap<>();
    for (int i = 0; i <= request.issuer().type().attributes().size(); i++) {
      if (!disclosedIndices.contains(i)) {
        hidden.put(i, response(in, widths.mHat(), offsets.small()));
      }
    }
    BigInteger vHat = widths.withoutOffset(response(in, widths.vHat(), offsets.large()), c);
    SortedMap<Integer, BigInteger> disclosed = new TreeMap<>();
    for (int i : disclosedIndices) {
      disclosed.put(i, new BigInteger(1, in.lv()));
    }
    DisclosureProof proof = new DisclosureProof(aPrime, c, eHat, vHat, hidden, disclosed);
    return new Answer(Proof.of(request, nonce, proof.toJson()), (form & Answer.PREPARED) != 0);
  }

  @Override
  public Answer prove(CardSession session, Scheme scheme, Request request, byte[] nonce)
      throws IOException {
    CompoundProof proof =
        new CompoundProver(session, scheme, request.clauses()).prove(request.context(), nonce);
    return new Answer(proof.toProof(request, nonce), false);
  }

  private static BigInteger response(FieldReader in, int width, BigInteger offset)
      throws MalformedReplyException {
    return IdemixOffsets.subtract(in.number(width), offset, width);
  }
}
