package org.veilcard.credentials.uprove;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;

/** A prover who holds a good Device token, and all its secrets, and lies about the rest. */
@ParameterizedClass
@EnumSource(names = {"UPROVE_P256", "UPROVE_2048"})
class CheatingTokenProverTest {
  private static final CredentialType PLAIN_TYPE =
      CredentialType.parse("member", "zone:int,name:text,age:int");
  private static final CredentialType TYPE = PLAIN_TYPE.deviceProtected();
  private static final Map<String, Object> VALUES = Map.of("zone", 2L, "name", "Zoë", "age", 17L);
  private static final byte[] NONCE = "sixteen bytes...".getBytes(UTF_8);
  private static final byte[] SCOPE = "library".getBytes(UTF_8);
  private static final byte[] NULL = {};

  private final Issuer issuer;
  private final Request plain;
  private final Request request;
  private final TokenHostProver prover;

  CheatingTokenProverTest(Scheme scheme) {
    issuer = Issuer.demo(scheme, TYPE);
    plain = issuer.request("zone");
    request = plain.pseudonym("library").commit("age");
    prover = new TokenHostProver(issuer, VALUES);
  }

  @Test
  void theHonestProofPassesUnderTheSavedKey(@TempDir Path folder) {
    issuer.save(folder);
    Request reread =
        Request.of(PublicIssuer.open(folder), List.of("zone")).pseudonym("library").commit("age");

    Disclosure shown =
        Verifier.verifySaved(reread, Proof.fromJson(prover.show(request, NONCE).toJson()));

    assertThat(shown.pseudonym()).isPresent();
    assertThat(shown.commitments()).containsOnlyKeys("age");
  }

  @Test
  void aPseudonymOnAnotherKey() {
    prover.pseudonymKey = prover.pseudonymKey.add(ONE);

    assertRefused(request, prover.show(request, NONCE), "pseudonym does not belong");
  }

  @Test
  void itsOwnPseudonymForAnotherScope() {
    prover.scope = asked -> "pool".getBytes(UTF_8);

    assertRefused(request, prover.show(request, NONCE), "pseudonym does not belong");
  }

  @Test
  void aCommitmentToAnotherValue() {
    prover.committedValue = age -> age.add(ONE);

    assertRefused(request, prover.show(request, NONCE), "commitment does not hold attribute 3");
  }

  @Test
  void aSoundProofOfFewerOrOtherStatements() {
    for (Statements made :
        List.of(
            Statements.NONE,
            new Statements(SCOPE, List.of()),
            new Statements(NULL, List.of(3)),
            new Statements(SCOPE, List.of(2)),
            new Statements(SCOPE, List.of(2, 3)))) {
      assertRefused(request, prover.show(request, made, NONCE), "malformed");
    }
  }

  @Test
  void aSoundProofOfStatementsThatNobodyAskedFor() {
    for (Statements made :
        List.of(new Statements(SCOPE, List.of()), new Statements(NULL, List.of(3)))) {
      assertRefused(plain, prover.show(plain, made, NONCE), "malformed");
    }
  }

  @Test
  void membersThatAreDroppedAddedOrBorrowed() {
    JsonNode good = Json.parse(prover.show(request, NONCE).toJson());
    prover.pseudonymKey = ONE.shiftLeft(200);
    JsonNode other = Json.parse(prover.show(request, NONCE).toJson()).at("/proofs/0/pp");
    List<Consumer<ObjectNode>> changes =
        new ArrayList<>(
            List.of(
                pp -> ((ArrayNode) pp.get("r")).remove(pp.get("r").size() - 1),
                pp -> ((ArrayNode) pp.get("r")).add("AQ"),
                pp -> pp.put("Ps", "AQ"),
                pp -> pp.put("p", 1),
                pp -> pp.withObject("/C/3").put("o", "AQ"),
                pp -> pp.withObject("/C/3").put("c", "AQ"),
                pp -> pp.set("C", other.get("C")),
                pp -> pp.put("Ps", other.get("Ps").asText()).set("ap", other.get("ap"))));
    List.of("Ps", "ap", "C").forEach(name -> changes.add(pp -> pp.remove(name)));
    List.of("c", "a", "r").forEach(name -> changes.add(pp -> pp.withObject("/C/3").remove(name)));

    for (Consumer<ObjectNode> change : changes) {
      JsonNode changed = good.deepCopy();
      change.accept((ObjectNode) changed.at("/proofs/0/pp"));
      assertRefused(request, Proof.fromJson(changed.toString()), "");
    }
  }

  @Test
  void aDeviceKeyCraftedToRaiseAnAttribute() {
    Element crafted =
        prover.devicePublicKey().times(key().verifyingKey().parameters().generator(3));

    assertNotIssued(nonce -> prover.introduce(crafted, NULL, nonce));
  }

  @Test
  void aSoundProofOfTheDeviceKeyZero() {
    IssuerParameters parameters = key().verifyingKey().parameters();
    Element gd = parameters.group().recommended(PrimeOrderGroup.DEVICE_INDEX);
    Element one = gd.pow(ZERO);

    assertNotIssued(
        nonce ->
            new DeviceProof(
                one,
                DeviceProof.challenge(parameters, NULL, nonce, one, gd),
                ONE,
                BigInteger.ZERO));
  }

  @Test
  void aDeviceProofFromAnotherIssuance() throws IOException {
    Element hd = prover.devicePublicKey();
    List<DeviceProof> recorded = new ArrayList<>();
    key()
        .begin(
            values(),
            nonce -> {
              recorded.add(prover.introduce(hd, NULL, nonce));
              return recorded.get(0);
            });
    TokenHostProver elsewhere =
        new TokenHostProver(
            Issuer.demo(
                issuer.scheme(), CredentialType.of("x", TYPE.attributes()).deviceProtected()),
            VALUES);

    assertNotIssued(nonce -> recorded.get(0));
    assertNotIssued(nonce -> prover.introduce(hd, new byte[] {1}, nonce));
    assertNotIssued(nonce -> elsewhere.introduce(hd, NULL, nonce));
  }

  @Test
  void tokensWithAndWithoutADeviceAreKeptApart() {
    Issuer without = Issuer.demo(issuer.scheme(), PLAIN_TYPE);

    assertRefused(plain, new TokenHostProver(without, VALUES).show(plain, NONCE), "do not fit");
    assertThatThrownBy(() -> issuer.derive(PLAIN_TYPE.withTokenInformation(NONCE)))
        .hasMessageContaining("all Device-protected, or none");
    assertThatThrownBy(() -> key().begin(values())).hasMessageContaining("need a Device");
  }

  private void assertNotIssued(DeviceProof.Device device) {
    assertThatThrownBy(() -> key().begin(values(), device))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("knows its Device key");
  }

  private static void assertRefused(Request asked, Proof proof, String reason) {
    assertThatThrownBy(() -> Verifier.verifySaved(asked, proof))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(reason);
  }

  private UProveSigningKey key() {
    return (UProveSigningKey) issuer.signingKey();
  }

  private List<byte[]> values() {
    return AttributeValues.encode(issuer.scheme(), TYPE, VALUES);
  }
}
