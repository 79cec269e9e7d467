package org.veilcard.mechanisms.pairing;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.bbs.BbsSuite;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;
import org.veilcard.credentials.bbs.curve.G2Point;
import org.veilcard.credentials.bbs.curve.PairingProduct;
import org.veilcard.mechanisms.pairing.PsMechanism.Application;
import org.veilcard.mechanisms.pairing.PsMechanism.Public;
import org.veilcard.mechanisms.pairing.PsMechanism.Signed;
import org.veilcard.mechanisms.spi.CborCodec;
import org.veilcard.mechanisms.spi.CborCodec.Item;
import org.veilcard.mechanisms.spi.ClaimPositions;
import org.veilcard.mechanisms.spi.FieldHash;
import org.veilcard.mechanisms.spi.FreshBytes;
import org.veilcard.mechanisms.spi.HolderAndVerifier;
import org.veilcard.mechanisms.spi.IssuerLine;
import org.veilcard.mechanisms.spi.NamedClaim;
import org.veilcard.mechanisms.spi.Untrusted;

/**
 * Holder and verifier of {@link PsMechanism}. Each b is a mask, and each z = b + c·secret.
 *
 * <pre>
 * present: s1' = r·s1    s2' = r·(s2 + t·s1)    K = b_t·G + b_sk·ZZ + Σ_J b_j·YY_j
 *          c = H(s1', s2', K, I, the binding)
 * verify:  V = c·XX + z_t·G + z_sk·ZZ + Σ_I c·m_i·YY_i + Σ_J z_j·YY_j
 *          pair(s1', V - K) = pair(c·s2', G)
 * </pre>
 */
public final class PsRoles extends HolderAndVerifier<PsRoles.Stored, PsRoles.Shown> {
  /** The pairings that a batch shares cost about as much as it saves on this many proofs. */
  private static final int SMALLEST_BATCH = 4;

  private static final int WEIGHT_BITS = 128;

  record Stored(BigInteger userSecret, Signed signature) {}

  /** The responses are z_t, z_sk, and then z_j for each hidden position. */
  record Shown(List<Integer> positions, Signed blinded, G2Point k, List<BigInteger> responses) {}

  /** The verifier's equation for one proof. V is the sum of each base times its factor. */
  private record Equation(G1Point s1, G1Point s2, G2Point k, List<BigInteger> factors) {
    BigInteger challenge() {
      return factors.get(0);
    }
  }

  private final Public key;

  /** XX, G, ZZ, and each YY_i. */
  private final List<G2Point> bases;

  PsRoles(CborCodec codec, byte[] publicKey) {
    super(codec, publicKey, Stored.class, Shown.class);
    key = codec.read(Item.PUBLIC_KEY, publicKey, Public.class);
    bases =
        Stream.concat(Stream.of(key.xx(), G2Point.GENERATOR, key.zz()), key.yy().stream()).toList();
  }

  public PsUserKey newUserKey() {
    return readUserKey(Bls12381.encodeScalar(CurveScalars.random()));
  }

  /** Reads {@link PsUserKey#secretKey}. */
  public PsUserKey readUserKey(byte[] secretKey) {
    BigInteger secret = Bls12381.decodeScalar(secretKey);
    return new PsUserKey(secret, key.z().times(secret));
  }

  /** As {@link #obtain}, under a key that the user has already. */
  public byte[] obtainAs(PsUserKey user, Map<String, String> claims, UnaryOperator<byte[]> issuer) {
    return store(claims, issuer, (messages, line) -> apply(user, line));
  }

  @Override
  protected Stored receive(List<byte[]> messages, IssuerLine issuer) {
    return apply(newUserKey(), issuer);
  }

  @Override
  protected void checkSignature(Stored stored, List<byte[]> messages) {
    NamedClaim.requireFit(messages.size(), key.yy().size());
    G2Point signed =
        key.xx()
            .plus(key.zz().times(stored.userSecret()))
            .plus(G2Point.sumOfProducts(key.yy(), BbsSuite.messageScalars(messages)));
    Untrusted.require(
        PairingProduct.relates(stored.signature().s1(), signed, stored.signature().s2()),
        "The issuer did not sign these claims for this holder");
  }

  @Override
  protected Shown prove(Stored stored, List<byte[]> messages, List<Integer> shown, byte[] binding) {
    NamedClaim.requireFit(messages.size(), key.yy().size());
    BigInteger r = CurveScalars.random();
    BigInteger t = CurveScalars.random();
    G1Point s1 = stored.signature().s1().times(r);
    Signed blinded = new Signed(s1, stored.signature().s2().times(r).plus(s1.times(t)));

    List<G2Point> hiddenBases = new ArrayList<>(List.of(G2Point.GENERATOR, key.zz()));
    List<BigInteger> secrets = new ArrayList<>(List.of(t, stored.userSecret()));
    for (int j : ClaimPositions.hidden(shown, messages.size())) {
      hiddenBases.add(key.yy().get(j));
      secrets.add(BbsSuite.messageScalar(messages.get(j)));
    }
    List<BigInteger> masks = CurveScalars.random(secrets.size());
    G2Point k = G2Point.sumOfProducts(hiddenBases, masks);
    BigInteger c = challenge(shown, blinded, k, binding);
    return new Shown(shown, blinded, k, CurveScalars.responses(masks, c, secrets));
  }

  @Override
  protected void verifyProof(Shown proof, List<byte[]> shown, byte[] binding) {
    Equation equation = equation(proof, shown, binding);
    G2Point v = G2Point.sumOfProducts(bases, equation.factors());
    Untrusted.require(
        PairingProduct.relates(
            equation.s1(), v.minus(equation.k()), equation.s2().times(equation.challenge())),
        "The proof does not hold for these claims and this query");
  }

  /**
   * Checks all well-formed proofs in one equation. If that fails they are checked singly, which
   * names the bad ones. Halving the batch instead would cost as much even for one bad proof.
   */
  @Override
  public BatchResult verifyAll(List<Submission> batch) {
    if (batch.size() < SMALLEST_BATCH) {
      return super.verifyAll(batch);
    }
    BatchResult result = new BatchResult(new TreeMap<>(), new TreeMap<>());
    List<Equation> equations = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      try {
        Unverified<Shown> read =
            readPresentation(batch.get(i).presentation(), batch.get(i).query());
        equations.add(equation(read.proof(), read.shown(), read.binding()));
        result.accepted().put(i, read.claims());
      } catch (RefusedException e) {
        result.refused().put(i, String.valueOf(e.getMessage()));
      }
    }
    return allHold(equations) ? result : super.verifyAll(batch);
  }

  /**
   * Multiplies the equations, each raised to a fresh weight w, so that errors cannot cancel. Every
   * V is a sum over the same bases, so its factors move to G1, where they cost half as much:
   *
   * <pre>
   * Π_bases pair(Σ_proofs w·factor·s1', base) = Π_proofs pair(w·s1', K) · pair(Σ_proofs w·c·s2', G)
   * </pre>
   */
  private boolean allHold(List<Equation> equations) {
    PairingProduct product = new PairingProduct();
    List<G1Point> weighted = new ArrayList<>();
    G1Point s2Sum = G1Point.IDENTITY;
    for (Equation equation : equations) {
      BigInteger w = new BigInteger(WEIGHT_BITS, FreshBytes.RANDOM).add(ONE);
      G1Point s1 = equation.s1().times(w);
      weighted.add(s1);
      product.times(s1.negate(), equation.k());
      s2Sum = s2Sum.plus(equation.s2().times(w.multiply(equation.challenge())));
    }
    for (int base = 0; base < bases.size(); base++) {
      int index = base;
      List<BigInteger> factors = equations.stream().map(each -> each.factors().get(index)).toList();
      product.times(G1Point.sumOfProducts(weighted, factors), bases.get(base));
    }
    return product.times(s2Sum.negate(), G2Point.GENERATOR).isOne();
  }

  private Equation equation(Shown proof, List<byte[]> shown, byte[] binding) {
    int count = key.yy().size();
    SortedMap<Integer, BigInteger> disclosed =
        ClaimPositions.place(proof.positions(), BbsSuite.messageScalars(shown), count);
    Untrusted.require(
        proof.responses().size() == 2 + count - disclosed.size(),
        "The proof must hide or disclose each claim exactly once");
    BigInteger c = challenge(proof.positions(), proof.blinded(), proof.k(), binding);
    Iterator<BigInteger> responses = proof.responses().iterator();
    List<BigInteger> factors = new ArrayList<>(List.of(c, responses.next(), responses.next()));
    for (int i = 0; i < count; i++) {
      BigInteger message = disclosed.get(i);
      factors.add(message == null ? responses.next() : message.multiply(c));
    }
    return new Equation(proof.blinded().s1(), proof.blinded().s2(), proof.k(), factors);
  }

  private Stored apply(PsUserKey user, IssuerLine issuer) {
    SchnorrProof proof =
        SchnorrProof.of(
            key.ownerOf(user.point), List.of(user.secret), issuer.opening(byte[].class));
    return new Stored(user.secret, issuer.ask(new Application(user.point, proof), Signed.class));
  }

  private static BigInteger challenge(
      List<Integer> positions, Signed blinded, G2Point k, byte[] binding) {
    return CurveScalars.challenge(
        new FieldHash("ps presentation")
            .bytes(blinded.s1().encode())
            .bytes(blinded.s2().encode())
            .bytes(k.encode())
            .numbers(positions)
            .bytes(binding));
  }
}
