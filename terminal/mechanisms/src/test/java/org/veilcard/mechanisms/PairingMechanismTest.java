package org.veilcard.mechanisms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.mechanisms.pairing.PsIssuer;
import org.veilcard.mechanisms.pairing.PsMechanism;
import org.veilcard.mechanisms.pairing.PsRoles;
import org.veilcard.mechanisms.pairing.PsUserKey;

/** What only some of the mechanisms on BLS12-381 have. */
class PairingMechanismTest {
  private static final Map<String, String> CLAIMS = Map.of("a", "1", "b", "2", "c", "3");

  @Test
  void aRandomisedUserKeyIsAnotherKeyThatWorksAsWell() {
    IssuedSample sample = new IssuedSample("ps", CLAIMS);
    PsRoles holder = new PsMechanism().holder(sample.keys.publicKey());
    PsUserKey original = holder.newUserKey();
    PsUserKey randomised = original.randomised();
    assertThat(randomised.publicKey()).isNotEqualTo(original.publicKey());
    assertThat(holder.readUserKey(randomised.secretKey()).publicKey())
        .isEqualTo(randomised.publicKey());

    PsIssuer issuer = new PsMechanism().issuer(sample.keys);
    assertThatThrownBy(
            () ->
                holder.obtainAs(
                    randomised, CLAIMS, issuer.beginFor(original.publicKey(), CLAIMS)::answer))
        .hasMessageContaining("another user key");
    byte[] credential =
        holder.obtainAs(
            randomised, CLAIMS, issuer.beginFor(randomised.publicKey(), CLAIMS)::answer);
    ClaimQuery query = MechanismContract.query("b");
    assertThat(sample.verifier.verify(holder.present(credential, query), query)).containsKey("b");
  }

  /** The challenge does not cover the responses, so only the batch's weights can catch this. */
  @Test
  void errorsInABatchCannotCancel() {
    IssuedSample sample = new IssuedSample("ps", CLAIMS);
    ClaimQuery query = MechanismContract.query("b");
    byte[] honest = sample.present(query);
    List<ClaimsVerifier.Submission> batch = new ArrayList<>();
    for (int error : List.of(0, 1, 0, -1, 0)) {
      Tampering.Tree tree = Tampering.Tree.of(honest);
      ArrayNode responses = (ArrayNode) tree.body().get(1).get(3);
      BigInteger z = Octets.number(((BinaryNode) responses.get(0)).binaryValue());
      responses.set(0, Bls12381.encodeScalar(z.add(BigInteger.valueOf(error))));
      batch.add(new ClaimsVerifier.Submission(tree.bytes(), query));
    }
    assertThat(sample.verifier.verifyAll(batch).refused()).containsOnlyKeys(1, 3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bbs", "bbs-plus", "ps", "ps-redactable"})
  void anIssuerRefusesARequestThatWasMadeForAnotherNonce(String name) {
    IssuedSample sample = new IssuedSample(name, CLAIMS);
    IssuanceSession first = sample.issuer.begin(CLAIMS);
    IssuanceSession second = sample.issuer.begin(CLAIMS);
    UnaryOperator<byte[]> toBoth =
        message -> {
          byte[] reply = first.answer(message);
          second.answer(message);
          return reply;
        };
    assertThatThrownBy(() -> sample.holder.obtain(CLAIMS, toBoth))
        .isInstanceOf(RefusedException.class)
        .hasMessageStartingWith("The holder");
  }

  @Test
  void aHolderShowsNothingUnderARedactableKeyThatCouldTraceIt() {
    IssuedSample sample = new IssuedSample("ps-redactable", CLAIMS);
    Tampering.Tree key = Tampering.Tree.of(sample.keys.publicKey());
    ((ArrayNode) key.body().get(3).get(2)).set(0, G1Point.GENERATOR.encode());
    ClaimsHolder holder = sample.mechanism.holder(key.bytes());
    assertThatThrownBy(() -> holder.present(sample.credential, MechanismContract.query("a")))
        .hasMessageContaining("could trace");
  }
}
