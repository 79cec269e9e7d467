package org.veilcard.credentials.bbs;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.bouncycastle.util.BigIntegers;
import org.junit.jupiter.api.Test;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;
import org.veilcard.credentials.bbs.curve.G2Point;
import org.veilcard.credentials.bbs.curve.PairingProduct;

/** What the draft's fixtures leave out: Veilcard's own proofs, forgeries and malformed input. */
class BbsProofsTest {
  private static final byte[] NONCE = {1, 2, 3};

  private final Random random = new Random(17);
  private final BbsSecretKey key = BbsSecretKey.generate(random);
  private final BbsDomain domain = new BbsDomain(key.publicKey(), new byte[] {9}, 3);
  private final List<BigInteger> messages =
      Stream.generate(() -> Bls12381.randomScalar(random)).limit(3).toList();
  private final BbsSignature signature = BbsSignature.sign(key, domain, messages);

  @Test
  void multiplicationAgreesWithBouncyCastle() {
    BigInteger k = Bls12381.randomScalar(random);
    byte[] theirs =
        BLS12_381G1.getGenerator(BLS12_381G1.createCurve()).multiply(k).getEncoded(false);
    assertThat(G1Point.GENERATOR.times(k).coordinates())
        .isEqualTo(Arrays.copyOfRange(theirs, 1, theirs.length));
    assertThat(G1Point.GENERATOR.times(k.negate())).isEqualTo(G1Point.GENERATOR.times(k).negate());
    assertThat(G1Point.GENERATOR.times(Bls12381.ORDER)).isEqualTo(G1Point.IDENTITY);
  }

  @Test
  void theIdentityPairsToOne() {
    assertThat(new PairingProduct().times(G1Point.IDENTITY, G2Point.GENERATOR).isOne()).isTrue();
    assertThat(new PairingProduct().times(G1Point.GENERATOR, G2Point.GENERATOR).isOne()).isFalse();
  }

  @Test
  void decodingRefusesWhatIsNotInTheGroup() {
    byte[] outsideG1 = new byte[G1Point.BYTES];
    outsideG1[0] = (byte) 0x80;
    outsideG1[G1Point.BYTES - 1] = 4;
    byte[] unreduced = BigIntegers.asUnsignedByteArray(G1Point.BYTES, Bls12381.FIELD);
    unreduced[0] |= (byte) 0x80;
    byte[] notCompressed = Arrays.copyOf(G1Point.GENERATOR.coordinates(), G1Point.BYTES);
    for (byte[] bad :
        List.of(G1Point.IDENTITY.encode(), outsideG1, unreduced, notCompressed, new byte[0])) {
      assertThatThrownBy(() -> G1Point.decode(bad)).isInstanceOf(BadInputException.class);
    }
    assertThatThrownBy(() -> BbsPublicKey.decode(G2Point.IDENTITY.encode()))
        .hasMessageContaining("identity");
    assertThatThrownBy(() -> Bls12381.decodeScalar(BigIntegers.asUnsignedByteArray(Bls12381.ORDER)))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void aBlindSignatureIsAnOrdinaryOne() {
    SecretCommitment commitment = SecretCommitment.of(domain, messages.get(0), NONCE, random);
    assertThat(SecretCommitment.decode(commitment.encode()).isValid(domain, NONCE)).isTrue();
    assertThat(commitment.isValid(domain, new byte[] {1, 2})).isFalse();

    BbsSignature blind = BbsSignature.signBlind(key, domain, commitment, messages.subList(1, 3));
    assertThat(blind.isValid(domain, messages)).isTrue();
    SecretCommitment other = SecretCommitment.of(domain, ONE, NONCE, random);
    assertThat(BbsSignature.signBlind(key, domain, other, messages.subList(1, 3)).e())
        .isNotEqualTo(blind.e());
  }

  @Test
  void aCommitmentCannotShiftAnAttribute() {
    SecretCommitment honest = SecretCommitment.of(domain, messages.get(0), NONCE, random);
    G1Point shifted = honest.point().plus(domain.generators().get(1));
    assertThat(
            new SecretCommitment(shifted, honest.challenge(), honest.response())
                .isValid(domain, NONCE))
        .isFalse();
  }

  @Test
  void aTwoPointProofBindsItsRequestAndMessages() {
    TwoPointProof proof = TwoPointProof.generate(domain, signature, messages, NONCE, random);
    assertThat(proof.isValid(domain, messages, NONCE)).isTrue();
    assertThat(proof.isValid(domain, messages, new byte[] {1, 2, 4})).isFalse();
    assertThat(proof.isValid(domain, List.of(messages.get(0), messages.get(1), ONE), NONCE))
        .isFalse();
    assertThat(proof.isValid(new BbsDomain(key.publicKey(), new byte[0], 3), messages, NONCE))
        .isFalse();
    assertNoChangePasses(
        proof.encode(), bytes -> TwoPointProof.decode(bytes).isValid(domain, messages, NONCE));
  }

  @Test
  void noChangeToADraftProofPasses() {
    Map<Integer, BigInteger> shown = Map.of(1, messages.get(1));
    BbsProof proof = BbsProof.generate(domain, signature, messages, shown.keySet(), NONCE, random);
    assertNoChangePasses(
        proof.encode(), bytes -> BbsProof.decode(bytes).isValid(domain, shown, NONCE));
    assertThat(proof.isValid(domain, Map.of(3, messages.get(1)), NONCE)).isFalse();
  }

  /** Such proofs have a right challenge, so only the pairing can refuse them. */
  @Test
  void aMadeUpSignatureProvesNothing() {
    BbsSignature madeUp = new BbsSignature(G1Point.GENERATOR, ONE);
    assertThat(
            TwoPointProof.generate(domain, madeUp, messages, NONCE, random)
                .isValid(domain, messages, NONCE))
        .isFalse();
    assertThat(
            BbsProof.generate(domain, madeUp, messages, Set.of(), NONCE, random)
                .isValid(domain, Map.of(), NONCE))
        .isFalse();
  }

  private static void assertNoChangePasses(byte[] valid, Predicate<byte[]> verifier) {
    assertThat(verifier.test(valid)).isTrue();
    for (int i = 0; i < valid.length; i += 8) {
      byte[] changed = valid.clone();
      changed[i] ^= 0x20;
      assertThat(passes(verifier, changed)).as("byte %d changed", i).isFalse();
      assertThat(passes(verifier, Arrays.copyOf(valid, i))).as("cut at %d", i).isFalse();
    }
    assertThat(passes(verifier, Arrays.copyOf(valid, 100_000))).isFalse();
  }

  private static boolean passes(Predicate<byte[]> verifier, byte[] encoded) {
    try {
      return verifier.test(encoded);
    } catch (BadInputException malformed) {
      return false;
    }
  }
}
