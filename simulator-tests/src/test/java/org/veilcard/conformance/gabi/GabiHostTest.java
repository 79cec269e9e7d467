package org.veilcard.conformance.gabi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.idemix.Commitment;
import org.veilcard.credentials.idemix.CredentialSigner;
import org.veilcard.credentials.idemix.IdemixParameters;
import org.veilcard.credentials.idemix.IssuerSignature;

/** Our issuer and verifier against gabi's holder, with no card between them. */
@Tag("exhaustive")
class GabiHostTest {
  static final CredentialType TYPE =
      CredentialType.parse("pass", "zone:int,born:date,student:bool,name:text,note:text");
  static final Map<String, Object> VALUES =
      Map.of(
          "zone",
          2L,
          "born",
          LocalDate.of(1990, 1, 31),
          "student",
          false,
          "name",
          "Zoë",
          "note",
          "long enough to be hashed ".repeat(4));

  @ParameterizedTest
  @EnumSource(names = {"IDEMIX_1024", "IDEMIX_2048"})
  void gabiAcceptsOurSignatureAndWeAcceptItsProofsOfEveryDisclosureSet(Scheme scheme) {
    Issuer issuer = Issuer.demo(scheme, TYPE);
    Verifier verifier = new Verifier();
    try (Gabi gabi = Gabi.start(issuer)) {
      gabi.receive(AttributeValues.encode(scheme, TYPE, VALUES));
      for (int set = 0; set < 32; set++) {
        Map<String, Object> expected = new HashMap<>(VALUES);
        for (int i = 0; i < 5; i++) {
          if ((set >> i & 1) == 0) {
            expected.remove(TYPE.attributes().get(i).name());
          }
        }
        Challenge challenge =
            verifier.challenge(Request.of(issuer.publicHalf(), expected.keySet()));
        assertThat(verifier.verify(challenge, gabi.prove(challenge)).attributes())
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void theJudgeCanSayNo() {
    Issuer issuer = Issuer.demo(Scheme.IDEMIX_1024, TYPE);
    List<byte[]> values = AttributeValues.encode(issuer.scheme(), TYPE, VALUES);
    try (Gabi gabi = Gabi.start(issuer)) {
      gabi.receive(values);
      Proof proof = gabi.prove(new Verifier().challenge(issuer.request("zone")));
      assertThat(gabi.verifies(proof)).isTrue();
      assertThat(gabi.verifies(Proof.fromJson(proof.toJson().replace("\"Ag==\"", "\"Aw==\""))))
          .isFalse();

      CredentialSigner issuance = gabi.key().begin(values);
      Commitment commitment = gabi.commit(issuance);
      IssuerSignature signature =
          gabi.issue(issuance.context(), issuance.nonce(), commitment, values);
      assertThat(IdemixParameters.of(issuer.scheme()).isValidExponent(signature.e())).isTrue();
      assertThatThrownBy(() -> gabi.issue(issuance.context(), new byte[] {1}, commitment, values))
          .hasMessageContaining("does not verify");
    }
  }
}
