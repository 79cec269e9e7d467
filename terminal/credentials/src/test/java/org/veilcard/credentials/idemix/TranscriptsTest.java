package org.veilcard.credentials.idemix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.TextFiles;

/** What a physical SLE78 card sent in 2013. Its parameter set exists only here. */
class TranscriptsTest {
  private static final IdemixParameters CARD_OF_2013 =
      new IdemixParameters(1024, "SHA-1", 160, 80, 504, 1604);

  private final JsonNode credentials =
      TextFiles.parse(IdemixSamples.vector("idemix-sle78/transcripts.json"), 1 << 20, Json::parse)
          .get("credentials");

  @Test
  void bothIssuancesVerify() {
    assertThat(credentials).hasSize(2);
    for (JsonNode credential : credentials) {
      JsonNode run = credential.get("issuance");
      Commitment commitment =
          new Commitment(
              hex(run, "commitment/U"),
              hex(run, "commitment/c"),
              hex(run, "nonce2"),
              hex(run, "commitment/s_response"),
              hex(run, "commitment/v_prime_response"));
      IssuerSignature signature =
          new IssuerSignature(
              hex(run, "signature/A"),
              hex(run, "signature/e"),
              hex(run, "signature/v_issuer"),
              hex(run, "signature_proof/c"),
              hex(run, "signature_proof/e_response"));
      PublicKey key = key(credential);
      List<BigInteger> attributes = List.copyOf(byIndex(run.get("attributes")).values());
      key.verify(commitment, hex(run, "context"), hex(run, "nonce1"));
      assertThat(key.quotient(commitment.u(), signature.v(), attributes))
          .isEqualTo(signature.a().modPow(signature.e(), key.n()));
      new IdemixHolder(key).checkReply(commitment, hex(run, "context"), attributes, signature);
    }
  }

  @Test
  void tenShowingsVerifyAndFiveOnlyWhenRepaired() {
    List<Boolean> verdicts = new ArrayList<>();
    for (JsonNode credential : credentials) {
      for (JsonNode proof : credential.get("proofs")) {
        boolean valid = proof.get("valid").booleanValue();
        verdicts.add(valid);
        if (!valid) {
          assertThatThrownBy(() -> verify(credential, proof, "v_response"))
              .isInstanceOf(RefusedException.class);
        }
        verify(credential, proof, valid ? "v_response" : "v_response_repaired");
      }
    }
    assertThat(verdicts).hasSize(15).filteredOn(valid -> valid).hasSize(10);
  }

  private static void verify(JsonNode credential, JsonNode json, String vField) {
    DisclosureProof proof =
        new DisclosureProof(
            hex(json, "A"),
            hex(json, "c"),
            hex(json, "e_response"),
            hex(json, vField),
            byIndex(json.get("a_responses")),
            byIndex(json.get("a_disclosed")));
    key(credential)
        .verify(
            proof,
            credential.get("attribute_count").intValue(),
            hex(json, "context"),
            hex(json, "nonce"));
  }

  private static PublicKey key(JsonNode credential) {
    JsonNode key = credential.get("public_key");
    List<BigInteger> r =
        IntStream.range(0, key.get("R").size()).mapToObj(i -> hex(key, "R/" + i)).toList();
    return new PublicKey(CARD_OF_2013, hex(key, "n"), hex(key, "Z"), hex(key, "S"), r);
  }

  private static SortedMap<Integer, BigInteger> byIndex(JsonNode json) {
    SortedMap<Integer, BigInteger> numbers = new TreeMap<>();
    json.fieldNames()
        .forEachRemaining(index -> numbers.put(Integer.valueOf(index), hex(json, index)));
    return numbers;
  }

  private static BigInteger hex(JsonNode json, String path) {
    return new BigInteger(json.at("/" + path).textValue(), 16);
  }
}
