package org.veilcard.card.internal.idemix;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import org.veilcard.card.CardFaultException;
import org.veilcard.card.internal.Answer;
import org.veilcard.card.internal.CardScheme;
import org.veilcard.card.internal.Issuance;
import org.veilcard.card.internal.Session;
import org.veilcard.card.internal.wire.FieldReader;
import org.veilcard.card.internal.wire.FieldWriter;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.compound.CompoundProof;
import org.veilcard.credentials.internal.idemix.Commitment;
import org.veilcard.credentials.internal.idemix.DisclosureProof;
import org.veilcard.credentials.internal.idemix.IdemixSigningKey;
import org.veilcard.credentials.internal.idemix.IssuerSignature;

/** Idemix on the wire. */
public final class IdemixCardScheme implements CardScheme {
  private final Scheme scheme;
  private final Widths widths;

  /** The format at one of the two key sizes. */
  public IdemixCardScheme(Scheme scheme) {
    this.scheme = scheme;
    widths = Widths.of(scheme);
  }

  @Override
  public void issue(
      Issuance issuance, Issuer issuer, List<byte[]> values, int tokens, Runnable stored)
      throws IOException {
    var signer = ((IdemixSigningKey) Internals.signingKey(issuer)).begin(values);
    Commitment commitment = commit(issuance, signer.context(), signer.nonce());
    deliver(issuance, signer.sign(commitment));
    stored.run();
  }

  /** Step 0: has the card commit to its master secret. */
  public Commitment commit(Issuance issuance, byte[] context, byte[] nonce) throws IOException {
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
  public void deliver(Issuance issuance, IssuerSignature signature) throws IOException {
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
      throws CardFaultException {
    BigInteger aPrime = in.number(widths.n());
    BigInteger c = in.number(Widths.HASH);
    int form = in.u8();
    Offsets offsets = (form & Answer.OFFSETS) == 0 ? Offsets.NONE : Offsets.of(c);
    BigInteger eHat = response(in, widths.eHat(), offsets.small());

    SortedSet<Integer> disclosedIndices = Internals.disclosed(request);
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
    return new Answer(
        Internals.proof(request, nonce, proof.toJson()), (form & Answer.PREPARED) != 0);
  }

  @Override
  public Answer prove(Session session, Request request, byte[] nonce) throws IOException {
    CompoundProof proof =
        new CompoundProver(session, scheme, Internals.clauses(request))
            .prove(request.context(), nonce);
    return new Answer(Internals.proof(request, nonce, proof), false);
  }

  private static BigInteger response(FieldReader in, int width, BigInteger offset)
      throws CardFaultException {
    return Offsets.subtract(in.number(width), offset, width);
  }
}
