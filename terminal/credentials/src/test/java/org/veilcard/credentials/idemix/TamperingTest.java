package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.spi.Octets;

/** A valid compound proof, changed in every field or moved to another request. */
class TamperingTest {
  private static final Cast CAST = new Cast(Scheme.IDEMIX_1024);
  private static final Request REQUEST = CAST.everything();
  private static final ObjectNode FILE = CAST.proveEverything(REQUEST).finish();

  @Test
  void theFileSurvivesReadingAndWriting() {
    Proof proof = Proof.fromJson(FILE.toString());
    assertThat(Json.parse(proof.toJson())).isEqualTo(FILE);
    assertThat(proof.context()).isEqualTo(REQUEST.context());
    assertThat(Verifier.verifySaved(REQUEST, proof).integer("level")).isEqualTo(3);
    assertThatThrownBy(() -> Verifier.verifySaved(CAST.ids.publicHalf(), proof))
        .hasMessageContaining("its own request");
  }

  @Test
  void noFieldCanBeChangedDroppedOrAdded() {
    List<String> containers = new ArrayList<>();
    collect(FILE, "", containers);
    assertThat(containers).hasSizeGreaterThan(15);
    for (String path : containers) {
      if (FILE.at(path) instanceof ObjectNode object) {
        object.properties().forEach(field -> tamperWith(path, field.getKey(), field.getValue()));
        assertRefused(path + " with more", path, node -> ((ObjectNode) node).put("7", "AQ=="));
      } else {
        assertRefused(path + " cut", path, node -> ((ArrayNode) node).remove(0));
        assertRefused(path + " extended", path, node -> ((ArrayNode) node).add(node.get(0)));
      }
    }
    for (String path : List.of("/proofs", "/compound/inequalities")) {
      assertRefused(
          path + " swapped", path, node -> ((ArrayNode) node).add(((ArrayNode) node).remove(0)));
    }
  }

  /** Any change fails the hash as well, so only the reason shows that a bound is checked. */
  @ParameterizedTest
  @CsvSource({
    "/proofs/0, e_response, 457",
    "/proofs/0, v_response, 2037",
    "/proofs/0/a_responses, 2, 593",
    "/proofs/1/a_responses, 3, 580",
    "/proofs/1/nonrev_proof/responses, epsilon, 1441",
    "/proofs/1/nonrev_proof/responses, zeta, 1441",
    "/proofs/1/nonrev_proof/responses, beta, 1505",
    "/proofs/1/nonrev_proof/responses, delta, 1505",
    "/compound/inequalities/1, d_response, 789",
    "/compound/inequalities/1, r_response, 790",
    "/compound/inequalities/1, t_response, 1893",
    "/compound/inequalities/1, u_response, 1441",
    "/compound/inspections/0, k_response, 1873"
  })
  void eachResponseHasItsDocumentedBound(String path, String name, int bits) {
    assertThat(reason(path, name, ONE.shiftLeft(bits))).contains("out of range");
    assertThat(reason(path, name, ONE.shiftLeft(bits).subtract(ONE))).contains("does not verify");
  }

  @ParameterizedTest
  @CsvSource({
    "/proofs/1, A",
    "/proofs/1/nonrev_proof, C_r",
    "/proofs/1/nonrev_proof, C_u",
    "/proofs/1/nonrev_proof, nu",
    "/compound/inequalities/0, C",
    "/compound/inspections/0, E"
  })
  void eachElementMustBeAReducedUnit(String path, String name) {
    BigInteger n = name.equals("E") ? Cast.COURT_KEY.n() : CAST.club.key().n();
    for (BigInteger wrong : List.of(BigInteger.ZERO, n, n.add(Json.number(FILE.at(path), name)))) {
      assertThat(reason(path, name, wrong)).contains("is not a unit");
    }
  }

  @Test
  void aProofAnswersNoOtherRequestEvenWithItsContext() {
    Request credentials = CAST.ids.request().and(CAST.clubs.request("level"));
    List<Request> others =
        List.of(
            variant(credentials.unrevoked(), "born <= 2008-12-24", "fraud", "shop"),
            variant(credentials.unrevoked(), "born >= 2008-12-25", "fraud", "shop"),
            variant(credentials.unrevoked(), "born <= 2008-12-25", "marketing", "shop"),
            variant(credentials.unrevoked(), "born <= 2008-12-25", "fraud", "bar"),
            variant(credentials.allowRevoked(), "born <= 2008-12-25", "fraud", "shop"),
            REQUEST.where("points = 40"),
            credentials,
            CAST.ids.request());
    assertThat(variant(credentials.unrevoked(), "born <= 2008-12-25", "fraud", "shop"))
        .isEqualTo(REQUEST);
    for (Request other : others) {
      ObjectNode relabelled =
          FILE.deepCopy().put("request", Json.base64(Octets.number(other.context())));
      for (JsonNode file : List.of(FILE, relabelled)) {
        assertThatThrownBy(
                () -> Verifier.verifySaved(other, Proof.fromJson(file.toString())), "%s", other)
            .isInstanceOf(RefusedException.class);
      }
    }
  }

  @Test
  void aProverCannotLeaveAStatementOut() {
    Request more = REQUEST.where("points = 40");
    Cast.assertRefused(more, CAST.proveEverything(more), "does not verify");
  }

  @Test
  void theClaimsOfAProofRebuildItsRequestAndNoOther() {
    Request request =
        CAST.ids.request("born").where("points>17").where("name=Zoë").pseudonym("shop");
    JsonNode file =
        CAST.prover(request)
            .credential(CAST.id, "born")
            .inequality(CAST.id.slot("points"), 0, 18)
            .constant(CAST.id.slot("name"), CAST.id.slot("name").value().longValueExact())
            .pseudonym("shop", CompoundHostProver.pseudonymOf("shop", Cast.SECRET))
            .finish();
    CompoundProof numbers =
        CompoundProof.fromJson(CAST.scheme, Json.items(file, "proofs"), file.get("compound"));
    String saved = numbers.toProof(request, Cast.NONCE).toJson();
    PublicIssuer issuer = CAST.ids.publicHalf();
    assertThat(Verifier.verifySaved(issuer, Proof.fromJson(saved)).request()).isEqualTo(request);

    for (String lie :
        List.of(
            saved.replace("> 17", "> 18"),
            saved.replace("shop", "bar"),
            saved.replace("\"born\"", "\"age\""))) {
      Proof proof = Proof.fromJson(lie);
      assertThatThrownBy(() -> Verifier.verifySaved(issuer, proof))
          .isInstanceOf(RefusedException.class);
      assertThatThrownBy(() -> Verifier.verifySaved(request, proof)).hasMessageContaining("claims");
    }
  }

  private static String reason(String path, String name, BigInteger number) {
    ObjectNode file = FILE.deepCopy();
    file.withObject(path).put(name, Json.base64(number));
    Proof proof = Proof.fromJson(file.toString());
    return String.valueOf(
        catchThrowableOfType(RefusedException.class, () -> Verifier.verifySaved(REQUEST, proof))
            .getMessage());
  }

  private static Request variant(Request credentials, String born, String purpose, String scope) {
    return credentials
        .where("id.name = club.name")
        .where("points = 41")
        .where(born)
        .where("points > 17")
        .inspect("born", Cast.COURT.publicHalf(), purpose)
        .pseudonym(scope);
  }

  private static void tamperWith(String path, String name, JsonNode value) {
    String where = path + "/" + name;
    assertRefused(where + " dropped", path, node -> ((ObjectNode) node).remove(name));
    assertRefused(where + " null", path, node -> ((ObjectNode) node).putNull(name));
    if (name.equals("scheme")) {
      for (String scheme : List.of("idemix-2048", "uprove-2048")) {
        assertRefused(scheme, path, node -> ((ObjectNode) node).put(name, scheme));
      }
    } else if (value.isTextual()) {
      BigInteger number = Json.asNumber(value, name);
      for (BigInteger other : List.of(number.add(ONE), number.setBit(4000))) {
        assertRefused(
            where + " changed", path, node -> ((ObjectNode) node).put(name, Json.base64(other)));
      }
    }
  }

  private static void collect(JsonNode node, String path, List<String> containers) {
    if (node.isContainerNode()) {
      containers.add(path);
      node.forEachEntry((name, child) -> collect(child, path + "/" + name, containers));
      for (int i = 0; node.isArray() && i < node.size(); i++) {
        collect(node.get(i), path + "/" + i, containers);
      }
    }
  }

  private static void assertRefused(String what, String path, Consumer<JsonNode> change) {
    ObjectNode file = FILE.deepCopy();
    change.accept(file.at(path));
    assertThatThrownBy(
            () -> Verifier.verifySaved(REQUEST, Proof.fromJson(file.toString())), "%s", what)
        .isInstanceOfAny(RefusedException.class, BadInputException.class);
  }
}
