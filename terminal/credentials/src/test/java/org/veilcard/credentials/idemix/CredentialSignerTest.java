package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilcard.credentials.idemix.IdemixSamples.ISSUER;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Scheme;

class CredentialSignerTest {
  private final List<byte[]> values =
      AttributeValues.encode(ISSUER.scheme(), IdemixSamples.TYPE, IdemixSamples.VALUES);
  private final Holder holder = new Holder(ISSUER, values);
  private final IdemixSigningKey key = Holder.keyOf(ISSUER);
  private final CredentialSigner issuance = key.begin(values);

  @Test
  void signsOnceAndOnlyForItsOwnNonce() {
    Commitment commitment = holder.commit(issuance);
    issuance.sign(commitment);
    assertThatThrownBy(() -> issuance.sign(commitment)).hasMessageContaining("already");
    assertThatThrownBy(() -> key.begin(values).sign(commitment))
        .hasMessageContaining("does not verify");
  }

  @ParameterizedTest
  @ValueSource(strings = {"U", "c", "s_response", "v_prime_response"})
  void refusesAChangedCommitment(String field) {
    JsonNode json = holder.commit(issuance).toJson();
    ObjectNode proof = (ObjectNode) json.at("/combinedProofs/0");
    proof.put(field, Json.number(proof, field).flipBit(0));
    assertThatThrownBy(() -> issuance.sign(Commitment.fromJson(json)))
        .isInstanceOf(RefusedException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"v'", "s"})
  void boundsEachResponse(String name) {
    holder.longerMasks.put(name, 3);
    assertThatThrownBy(() -> issuance.sign(holder.commit(issuance)))
        .hasMessageContaining("out of range");
  }

  @Test
  void refusesAUThatIsNoUnit() {
    BigInteger n = key.verifyingKey().numbers().n();
    for (BigInteger u : List.of(ZERO, n, n.add(ONE), IrmaXml.parsePrivate(key.xml(), n).key().p)) {
      assertThatThrownBy(() -> key.begin(values).sign(new Commitment(u, ONE, ONE, ONE, ONE)))
          .hasMessageContaining("not a unit");
    }
  }

  @Test
  void anExponentMustBePrimeAndInRange() {
    IdemixParameters parameters = IdemixParameters.of(Scheme.IDEMIX_1024);
    BigInteger floor = parameters.eFloor();
    assertThat(parameters.isValidExponent(floor.nextProbablePrime())).isTrue();
    assertThat(
            List.of(
                floor.add(ONE),
                floor.add(TWO),
                BigInteger.valueOf(65537),
                floor.setBit(119).nextProbablePrime()))
        .noneMatch(parameters::isValidExponent);
  }

  @Test
  void issuesAndVerifiesOnManyThreadsWithFreshExponents() {
    assertThat(
            IntStream.range(0, 8)
                .parallel()
                .mapToObj(i -> key.begin(values))
                .map(each -> each.sign(holder.commit(each)).e())
                .distinct())
        .hasSize(8);
  }
}
