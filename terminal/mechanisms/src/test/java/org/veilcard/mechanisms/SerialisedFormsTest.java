package org.veilcard.mechanisms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.veilcard.mechanisms.catalog.Mechanisms;
import org.veilcard.mechanisms.hash.SdJwtMechanism;

/** The forms follow from records, so a harmless-looking change to one would break stored bytes. */
class SerialisedFormsTest {
  private static final ClaimQuery QUERY = new ClaimQuery("gate", "nonce", Set.of("zone"));

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "format-1.txt", delimiter = ' ', maxCharsPerColumn = 100_000)
  void readsFormatOne(String name, String publicKey, String credential, String presentation) {
    Base64.Decoder base64 = Base64.getDecoder();
    Mechanism mechanism = Mechanisms.named(name);
    ClaimsHolder holder = mechanism.holder(base64.decode(publicKey));
    assertThat(holder.check(base64.decode(credential))).containsEntry("name", "A. Rider");

    // An SD-JWT's key binding is good for minutes, and its form is the specification's anyway.
    byte[] shown =
        mechanism instanceof SdJwtMechanism
            ? holder.present(base64.decode(credential), QUERY)
            : base64.decode(presentation);
    assertThat(mechanism.verifier(base64.decode(publicKey)).verify(shown, QUERY))
        .isEqualTo(Map.of("zone", "2"));
  }
}
