package org.veilcard.credentials.internal.compound;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Findings;
import org.veilcard.credentials.internal.idemix.Checks;
import org.veilcard.credentials.internal.idemix.Commitment;
import org.veilcard.credentials.internal.idemix.DisclosureProof;
import org.veilcard.credentials.internal.idemix.InspectorKey;
import org.veilcard.credentials.internal.idemix.Parameters;
import org.veilcard.credentials.internal.idemix.PublicKey;
import org.veilcard.credentials.internal.request.Clauses;
import org.veilcard.credentials.internal.request.Condition;
import org.veilcard.credentials.internal.request.Field;
import org.veilcard.credentials.internal.request.Inspection;
import org.veilcard.credentials.internal.request.Part;
import org.veilcard.credentials.internal.request.Statement;
import org.veilcard.credentials.internal.uprove.Element;
import org.veilcard.credentials.internal.uprove.Group;

/**
 * Recomputes, from a proof's responses, all that its prover absorbed and hashed. The statements
 * come from the request and never from the proof, in the order of docs/formats.md. A number out of
 * its range, or a part that the request does not call for, is a {@link RefusedException}.
 */
public final class Replay {
  private final CompoundProof proof;
  private final Parameters sizes;
  private final byte[] nonce;
  private final List<BigInteger> contributions = new ArrayList<>();
  private final Map<Field, BigInteger> responses = new HashMap<>();
  private final Map<Field, byte[]> values = new HashMap<>();
  private byte[] digest;

  /** Replays every clause. {@code context} is what COMMIT 0 took. */
  public Replay(Clauses asked, CompoundProof proof, byte[] context, byte[] nonce) {
    requireShape(asked, proof);
    this.proof = proof;
    this.sizes = Parameters.of(proof.scheme());
    this.nonce = nonce.clone();
    Checks.requireBits("c", proof.c(), sizes.hashBits());
    Checks.requireBits("The salt", proof.salt(), Byte.SIZE * CompoundProof.SALT_BYTES);
    Secret.M.require("s", proof.sHat(), sizes);
    digest =
        Bytes.sha256(
            Bytes.fixed(proof.salt(), CompoundProof.SALT_BYTES),
            Statement.begin(proof.scheme(), context, nonce).data());

    for (int i = 0; i < asked.parts().size(); i++) {
      credential(asked.parts().get(i), proof.credentials().get(i));
    }
    Iterator<InequalityProof> inequalities = proof.inequalities().iterator();
    asked.conditions().forEach(condition -> condition(condition, inequalities));
    for (int i = 0; i < asked.inspections().size(); i++) {
      inspection(asked.inspections().get(i), proof.inspections().get(i));
    }
    asked.scope().ifPresent(scope -> pseudonym(scope, proof.pseudonym().orElseThrow()));
  }

  /** Replays the commitment U of an issuance, which holds the carried attributes too. */
  void issuance(PublicKey key, byte[] context, Commitment commitment, Map<Integer, Field> carried) {
    requireShared(commitment.c(), commitment.sHat());
    Map<Integer, BigInteger> carriedResponses = new HashMap<>();
    carried.forEach((index, source) -> carriedResponses.put(index, response(source)));
    List<BigInteger> numbers = List.of(commitment.u(), key.uTilde(commitment, carriedResponses));
    absorb(Statement.of(Statement.ISSUANCE, context), numbers, modulusWidth());
    contributions.addAll(numbers);
  }

  /** Returns 2^256 + D, under which gabi can judge its parts of the proof. */
  public BigInteger context() {
    return ChallengeInput.context(digest);
  }

  /** Returns what the proof shows, if its challenge is the hash of all that was replayed. */
  public Findings verify() {
    BigInteger c = Bytes.number(Bytes.sha256(ChallengeInput.of(digest, contributions, nonce)));
    if (!c.equals(proof.c())) {
      throw new RefusedException("The proof does not verify for this request");
    }
    return new Findings(values, proof.pseudonym().map(Replay::pseudonymBytes), Map.of());
  }

  private static void requireShape(Clauses asked, CompoundProof proof) {
    if (proof.scheme().usesTokens() || proof.scheme() != asked.scheme().orElse(proof.scheme())) {
      throw new RefusedException("The proof is for " + proof.scheme() + ", unlike the request");
    }
    long bounds = asked.conditions().stream().filter(Condition.Bound.class::isInstance).count();
    List<Boolean> unrevoked =
        proof.credentials().stream().map(shown -> shown.unrevoked().isPresent()).toList();
    if (!unrevoked.equals(asked.parts().stream().map(Part::unrevoked).toList())
        || proof.inequalities().size() != bounds
        || proof.inspections().size() != asked.inspections().size()
        || proof.pseudonym().isPresent() != asked.scope().isPresent()) {
      throw new RefusedException("The proof has other parts than its request calls for");
    }
  }

  private void credential(Part part, CompoundProof.Shown shown) {
    DisclosureProof showing = shown.showing();
    if (!showing.disclosed().keySet().equals(part.disclosed())) {
      throw new RefusedException("The proof discloses other attributes than its request asks for");
    }
    PublicKey key = PublicKey.of(part.issuer());
    List<BigInteger> numbers = List.of(showing.aPrime(), key.zTilde(showing, part.fields().size()));
    requireShared(showing.c(), Objects.requireNonNull(showing.hidden().get(0)));
    absorb(Statement.credential(part), numbers, modulusWidth());
    contributions.addAll(numbers);
    showing.hidden().forEach((i, mHat) -> responses.put(new Field(part.issuer(), i), mHat));
    showing
        .disclosed()
        .forEach(
            (i, m) -> {
              values.put(new Field(part.issuer(), i), Bytes.minimal(m));
              absorb(Bytes.fixed(Parameters.exponent(m), Bytes.HASH_LENGTH));
            });
    shown.unrevoked().ifPresent(unrevoked -> unrevoked(part, key, unrevoked));
  }

  private void unrevoked(Part part, PublicKey key, NonRevocationProof shown) {
    NonRevocationProof.Commitments t =
        shown.commitments(key, response(Field.handle(part.issuer())), proof.c());
    List<List<BigInteger>> pieces =
        List.of(List.of(shown.cr(), t.t3()), List.of(shown.cu(), t.t2()), List.of(t.t1()));
    for (int piece = 0; piece < pieces.size(); piece++) {
      absorb(Statement.unrevoked(part, shown.nu(), piece), pieces.get(piece), modulusWidth());
    }
    contributions.addAll(t.contributions(key, shown.cr(), shown.cu(), shown.nu()));
  }

  private void condition(Condition condition, Iterator<InequalityProof> inequalities) {
    BigInteger mHat = response(condition.fields().get(0));
    if (condition instanceof Condition.Equal equal) {
      absorbMask(condition, mHat.subtract(response(equal.right())));
    } else if (condition instanceof Condition.Constant constant) {
      absorbMask(condition, mHat.subtract(proof.c().multiply(constant.number())));
    } else {
      Condition.Bound bound = (Condition.Bound) condition;
      PublicKey key = PublicKey.of(bound.field().issuer());
      List<BigInteger> numbers = inequalities.next().commitments(key, bound, mHat, proof.c());
      absorb(condition.statement(), numbers, modulusWidth());
    }
  }

  /** A difference of responses was fixed before c only if the terms in c cancel. */
  private void absorbMask(Condition condition, BigInteger difference) {
    int width = Secret.M.width(sizes);
    absorb(condition.statement(), List.of(difference.mod(ONE.shiftLeft(Byte.SIZE * width))), width);
  }

  private void inspection(Inspection inspection, EncryptionProof shown) {
    inspection.keyStatements().forEach(statement -> absorb(statement.bytes()));
    List<BigInteger> numbers =
        shown.commitments(inspection.key(), sizes, response(inspection.field()), proof.c());
    absorb(inspection.statement(), numbers, InspectorKey.WIDTH);
  }

  private void pseudonym(String scope, BigInteger claimed) {
    Group group = Group.subgroup2048();
    Element pseudonym;
    try {
      pseudonym = group.fromCardBytes(pseudonymBytes(claimed));
    } catch (IllegalArgumentException e) {
      throw new RefusedException("The pseudonym is not in its group", e);
    }
    Statement statement = Statement.pseudonym(scope);
    Element base = group.scopeBase(statement.data());
    absorb(statement.bytes());
    absorb(pseudonym.cardBytes());
    absorb(base.pow(proof.sHat()).times(pseudonym.pow(proof.c().negate())).cardBytes());
  }

  private static byte[] pseudonymBytes(BigInteger pseudonym) {
    return Bytes.fixed(pseudonym, Group.subgroup2048().elementBytes());
  }

  private void requireShared(BigInteger c, BigInteger sHat) {
    if (!c.equals(proof.c()) || !sHat.equals(proof.sHat())) {
      throw new RefusedException("The proof's parts do not share one challenge and master secret");
    }
  }

  private BigInteger response(Field hidden) {
    return Objects.requireNonNull(responses.get(hidden));
  }

  private int modulusWidth() {
    return sizes.modulusBits() / Byte.SIZE;
  }

  private void absorb(Statement statement, List<BigInteger> commitments, int width) {
    absorb(statement.bytes());
    commitments.forEach(number -> absorb(Bytes.fixed(number, width)));
  }

  private void absorb(byte[] bytes) {
    digest = Bytes.sha256(digest, bytes);
  }
}
