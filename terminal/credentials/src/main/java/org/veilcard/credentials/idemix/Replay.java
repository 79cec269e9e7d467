package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.veilcard.credentials.AttributeRef;
import org.veilcard.credentials.Clauses;
import org.veilcard.credentials.ConditionClause;
import org.veilcard.credentials.CredentialClause;
import org.veilcard.credentials.Findings;
import org.veilcard.credentials.InspectionClause;
import org.veilcard.credentials.InspectorKey;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.credentials.uprove.Element;
import org.veilcard.credentials.uprove.PrimeOrderGroup;

/**
 * Recomputes, from a proof's responses, all that its prover absorbed and hashed. The statements
 * come from the request and never from the proof, in the order of docs/formats.md. A number out of
 * its range, or a part that the request does not call for, is a {@link RefusedException}.
 */
public final class Replay {
  private final CompoundProof proof;
  private final IdemixParameters sizes;
  private final byte[] nonce;
  private final List<BigInteger> contributions = new ArrayList<>();
  private final Map<AttributeRef, BigInteger> responses = new HashMap<>();
  private final Map<AttributeRef, byte[]> values = new HashMap<>();
  private byte[] digest;

  /** Replays every clause. {@code context} is what COMMIT 0 took. */
  public Replay(Clauses asked, CompoundProof proof, byte[] context, byte[] nonce) {
    requireShape(asked, proof);
    this.proof = proof;
    this.sizes = IdemixParameters.of(proof.scheme());
    this.nonce = nonce.clone();
    Checks.requireBits("c", proof.c(), sizes.hashBits());
    Checks.requireBits("The salt", proof.salt(), Byte.SIZE * CompoundProof.SALT_BYTES);
    Secret.M.require("s", proof.sHat(), sizes);
    digest =
        Octets.sha256(
            Octets.fixed(proof.salt(), CompoundProof.SALT_BYTES),
            CompoundStatement.begin(proof.scheme(), context, nonce).data());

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
  void issuance(
      PublicKey key, byte[] context, Commitment commitment, Map<Integer, AttributeRef> carried) {
    requireShared(commitment.c(), commitment.sHat());
    Map<Integer, BigInteger> carriedResponses = new HashMap<>();
    carried.forEach((index, source) -> carriedResponses.put(index, response(source)));
    List<BigInteger> numbers = List.of(commitment.u(), key.uTilde(commitment, carriedResponses));
    absorb(CompoundStatement.of(CompoundStatement.ISSUANCE, context), numbers, modulusWidth());
    contributions.addAll(numbers);
  }

  /** Returns 2^256 + D, under which gabi can judge its parts of the proof. */
  public BigInteger context() {
    return ChallengeInput.context(digest);
  }

  /** Returns what the proof shows, if its challenge is the hash of all that was replayed. */
  public Findings verify() {
    BigInteger c = Octets.number(Octets.sha256(ChallengeInput.of(digest, contributions, nonce)));
    if (!c.equals(proof.c())) {
      throw new RefusedException("The proof does not verify for this request");
    }
    return new Findings(
        values,
        proof.pseudonym().map(Replay::pseudonymBytes),
        Map.of(),
        proof.inspections().stream().map(EncryptionProof::ciphertext).toList(),
        Optional.empty());
  }

  private static void requireShape(Clauses asked, CompoundProof proof) {
    if (proof.scheme() != asked.scheme().orElse(proof.scheme())) {
      throw new RefusedException("The proof is for " + proof.scheme() + ", unlike the request");
    }
    long bounds =
        asked.conditions().stream().filter(ConditionClause.Bound.class::isInstance).count();
    List<Boolean> unrevoked =
        proof.credentials().stream().map(shown -> shown.unrevoked().isPresent()).toList();
    if (!unrevoked.equals(asked.parts().stream().map(CredentialClause::unrevoked).toList())
        || proof.inequalities().size() != bounds
        || proof.inspections().size() != asked.inspections().size()
        || proof.pseudonym().isPresent() != asked.scope().isPresent()) {
      throw new RefusedException("The proof has other parts than its request calls for");
    }
  }

  private void credential(CredentialClause part, CompoundProof.Shown shown) {
    DisclosureProof showing = shown.showing();
    if (!showing.disclosed().keySet().equals(part.disclosed())) {
      throw new RefusedException("The proof discloses other attributes than its request asks for");
    }
    PublicKey key = PublicKey.of(part.issuer());
    List<BigInteger> numbers = List.of(showing.aPrime(), key.zTilde(showing, part.fields().size()));
    requireShared(showing.c(), Objects.requireNonNull(showing.hidden().get(0)));
    absorb(CompoundStatement.credential(part), numbers, modulusWidth());
    contributions.addAll(numbers);
    showing.hidden().forEach((i, mHat) -> responses.put(new AttributeRef(part.issuer(), i), mHat));
    showing
        .disclosed()
        .forEach(
            (i, m) -> {
              values.put(new AttributeRef(part.issuer(), i), Octets.minimal(m));
              absorb(Octets.fixed(IdemixParameters.exponent(m), Octets.HASH_LENGTH));
            });
    shown.unrevoked().ifPresent(unrevoked -> unrevoked(part, key, unrevoked));
  }

  private void unrevoked(CredentialClause part, PublicKey key, NonRevocationProof shown) {
    NonRevocationProof.Commitments t =
        shown.commitments(key, response(AttributeRef.handle(part.issuer())), proof.c());
    List<List<BigInteger>> pieces =
        List.of(List.of(shown.cr(), t.t3()), List.of(shown.cu(), t.t2()), List.of(t.t1()));
    for (int piece = 0; piece < pieces.size(); piece++) {
      absorb(
          CompoundStatement.unrevoked(part, shown.nu(), piece), pieces.get(piece), modulusWidth());
    }
    contributions.addAll(t.contributions(key, shown.cr(), shown.cu(), shown.nu()));
  }

  private void condition(ConditionClause condition, Iterator<InequalityProof> inequalities) {
    BigInteger mHat = response(condition.fields().get(0));
    if (condition instanceof ConditionClause.Equal equal) {
      absorbMask(condition, mHat.subtract(response(equal.right())));
    } else if (condition instanceof ConditionClause.Constant constant) {
      absorbMask(condition, mHat.subtract(proof.c().multiply(constant.number())));
    } else {
      ConditionClause.Bound bound = (ConditionClause.Bound) condition;
      PublicKey key = PublicKey.of(bound.field().issuer());
      List<BigInteger> numbers = inequalities.next().commitments(key, bound, mHat, proof.c());
      absorb(CompoundStatement.condition(condition), numbers, modulusWidth());
    }
  }

  /** A difference of responses was fixed before c only if the terms in c cancel. */
  private void absorbMask(ConditionClause condition, BigInteger difference) {
    int width = Secret.M.width(sizes);
    absorb(
        CompoundStatement.condition(condition),
        List.of(difference.mod(ONE.shiftLeft(Byte.SIZE * width))),
        width);
  }

  private void inspection(InspectionClause inspection, EncryptionProof shown) {
    CompoundStatement.inspectorKey(inspection).forEach(statement -> absorb(statement.bytes()));
    List<BigInteger> numbers =
        shown.commitments(inspection.key(), sizes, response(inspection.field()), proof.c());
    absorb(CompoundStatement.inspection(inspection), numbers, InspectorKey.WIDTH);
  }

  private void pseudonym(String scope, BigInteger claimed) {
    PrimeOrderGroup group = PrimeOrderGroup.subgroup2048();
    Element pseudonym;
    try {
      pseudonym = group.fromCardBytes(pseudonymBytes(claimed));
    } catch (IllegalArgumentException e) {
      throw new RefusedException("The pseudonym is not in its group", e);
    }
    CompoundStatement statement = CompoundStatement.pseudonym(scope);
    Element base = group.scopeBase(statement.data());
    absorb(statement.bytes());
    absorb(pseudonym.cardBytes());
    absorb(base.pow(proof.sHat()).times(pseudonym.pow(proof.c().negate())).cardBytes());
  }

  private static byte[] pseudonymBytes(BigInteger pseudonym) {
    return Octets.fixed(pseudonym, PrimeOrderGroup.subgroup2048().elementBytes());
  }

  private void requireShared(BigInteger c, BigInteger sHat) {
    if (!c.equals(proof.c()) || !sHat.equals(proof.sHat())) {
      throw new RefusedException("The proof's parts do not share one challenge and master secret");
    }
  }

  private BigInteger response(AttributeRef hidden) {
    return Objects.requireNonNull(responses.get(hidden));
  }

  private int modulusWidth() {
    return sizes.modulusBits() / Byte.SIZE;
  }

  private void absorb(CompoundStatement statement, List<BigInteger> commitments, int width) {
    absorb(statement.bytes());
    commitments.forEach(number -> absorb(Octets.fixed(number, width)));
  }

  private void absorb(byte[] bytes) {
    digest = Octets.sha256(digest, bytes);
  }
}
