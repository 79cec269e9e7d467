package org.veilcard.credentials.bbs;

import static org.veilcard.credentials.bbs.curve.Bls12381.ORDER;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;

/**
 * The draft's proof of a signature, which discloses some of its messages. Names are the draft's: a
 * mask has a tilde, and a response a hat.
 *
 * @param mHats the response for each hidden message, in rising order
 */
public record BbsProof(
    G1Point aBar,
    G1Point bBar,
    G1Point d,
    BigInteger eHat,
    BigInteger r1Hat,
    BigInteger r3Hat,
    List<BigInteger> mHats,
    BigInteger challenge) {
  private static final int POINTS = 3;
  private static final int FIXED_SCALARS = 4;

  public BbsProof {
    mHats = List.copyOf(mHats);
  }

  /** The draft's CoreProofGen. */
  public static BbsProof generate(
      BbsDomain domain,
      BbsSignature signature,
      List<BigInteger> messages,
      Set<Integer> disclosed,
      byte[] presentationHeader,
      RandomGenerator random) {
    Supplier<BigInteger> scalars = () -> Bls12381.randomScalar(random);
    return generateFrom(domain, signature, messages, disclosed, presentationHeader, scalars);
  }

  /** As {@link #generate}, with the random scalars supplied in the draft's order. */
  static BbsProof generateFrom(
      BbsDomain domain,
      BbsSignature signature,
      List<BigInteger> messages,
      Set<Integer> disclosed,
      byte[] presentationHeader,
      Supplier<BigInteger> random) {
    BigInteger r1 = random.get();
    BigInteger r2 = random.get();
    BigInteger eTilde = random.get();
    BigInteger r1Tilde = random.get();
    BigInteger r3Tilde = random.get();
    SortedMap<Integer, BigInteger> shown = new TreeMap<>();
    SortedMap<Integer, BigInteger> mTildes = new TreeMap<>();
    for (int i = 0; i < messages.size(); i++) {
      if (disclosed.contains(i)) {
        shown.put(i, messages.get(i));
      } else {
        mTildes.put(i, random.get());
      }
    }
    if (shown.size() != disclosed.size()) {
      throw new BadInputException("An index to disclose is not that of a message");
    }

    G1Point d = domain.represent(messages).times(r2);
    G1Point aBar = signature.a().times(r1.multiply(r2));
    G1Point bBar = d.times(r1).minus(aBar.times(signature.e()));
    G1Point t1 = aBar.times(eTilde).plus(d.times(r1Tilde));
    G1Point t2 = d.times(r3Tilde).plus(domain.combine(mTildes));
    BigInteger c = challenge(domain, shown, List.of(aBar, bBar, d, t1, t2), presentationHeader);

    List<BigInteger> mHats = new ArrayList<>();
    mTildes.forEach((i, mask) -> mHats.add(respond(mask, c, messages.get(i))));
    return new BbsProof(
        aBar,
        bBar,
        d,
        respond(eTilde, c, signature.e()),
        respond(r1Tilde, c, r1.negate()),
        respond(r3Tilde, c, Bls12381.invert(r2).negate()),
        mHats,
        c);
  }

  /** Throws {@link BadInputException} for what the draft's octets_to_proof refuses. */
  public static BbsProof decode(byte[] encoded) {
    int scalars = (encoded.length - POINTS * G1Point.BYTES) / Bls12381.SCALAR_BYTES;
    int hidden = Math.max(0, Math.min(scalars - FIXED_SCALARS, BbsSuite.MOST_MESSAGES));
    ElementReader in = new ElementReader("A BBS proof", encoded, POINTS, FIXED_SCALARS + hidden);
    return new BbsProof(
        in.point(),
        in.point(),
        in.point(),
        in.scalar(),
        in.scalar(),
        in.scalar(),
        in.scalars(hidden),
        in.scalar());
  }

  public byte[] encode() {
    return new HashInput()
        .points(aBar, bBar, d)
        .scalars(eHat, r1Hat, r3Hat)
        .scalars(mHats)
        .scalars(challenge)
        .bytes();
  }

  /** The draft's CoreProofVerify, for the disclosed messages by index. */
  public boolean isValid(
      BbsDomain domain, Map<Integer, BigInteger> disclosed, byte[] presentationHeader) {
    int count = domain.messageCount();
    if (aBar.isIdentity()
        || disclosed.size() + mHats.size() != count
        || disclosed.keySet().stream().anyMatch(i -> i < 0 || i >= count)) {
      return false;
    }
    // With c·m_i for a disclosed message and m^_j for a hidden one, T2 is one sum over all H_i.
    List<BigInteger> factors = new ArrayList<>();
    Iterator<BigInteger> responses = mHats.iterator();
    for (int i = 0; i < count; i++) {
      BigInteger message = disclosed.get(i);
      factors.add(message == null ? responses.next() : message.multiply(challenge));
    }
    G1Point t1 = G1Point.sumOfProducts(List.of(bBar, aBar, d), List.of(challenge, eHat, r1Hat));
    G1Point t2 =
        G1Point.sumOfProducts(List.of(domain.base(), d), List.of(challenge, r3Hat))
            .plus(G1Point.sumOfProducts(domain.generators(), factors));
    List<G1Point> points = List.of(aBar, bBar, d, t1, t2);
    return challenge.equals(challenge(domain, new TreeMap<>(disclosed), points, presentationHeader))
        && domain.isMultipleByKey(aBar, bBar);
  }

  static BigInteger respond(BigInteger mask, BigInteger challenge, BigInteger secret) {
    return mask.add(challenge.multiply(secret)).mod(ORDER);
  }

  private static BigInteger challenge(
      BbsDomain domain,
      SortedMap<Integer, BigInteger> disclosed,
      List<G1Point> points,
      byte[] presentationHeader) {
    HashInput input = new HashInput().integer(disclosed.size());
    disclosed.forEach((index, message) -> input.integer(index).scalars(message));
    return BbsSuite.hash(
        input.points(points).scalars(domain.scalar()).withLength(presentationHeader));
  }
}
