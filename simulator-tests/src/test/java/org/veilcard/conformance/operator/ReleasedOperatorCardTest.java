package org.veilcard.conformance.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilcard.card.Card;
import org.veilcard.card.CardTraces;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.DeskSecret;
import org.veilcard.card.HolderCode;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Scheme;
import org.veilcard.simulator.SimulatedCard;

/**
 * Files of operator's cards that version 0.1.0 wrote, with its keys. A desk issued each an id, and
 * then asked for the pseudonym whose start is given here.
 */
class ReleasedOperatorCardTest {
  private static final Issuer ID =
      Issuer.demo(Scheme.IDEMIX_1024, CredentialType.parse("id", "age:int"));
  private static final Issuer CLUB =
      Issuer.demo(Scheme.IDEMIX_1024, CredentialType.parse("club", "level:int,since:int"));

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "released-javacard.card, 3KT8-6T0T-9B3C-QXTM-5K71-A4P9-3E2M, 6a4c63913a25f045",
    "released-multos.card, 1KCT-TDWH-383V-4JKM-Y038-J4FR-TNYF, 2cc8ffc56e9018b1"
  })
  void keepsItsSecretsAndGainsTheSafeguards(String name, String holderCode, String pseudonym)
      throws IOException {
    DeskKeys keys = DeskKeys.read(copy("desk.json"));
    try (SimulatedCard simulated = SimulatedCard.open(copy(name))) {
      Card card = Card.connect(simulated);
      DeskSecret secret = DeskSecret.generate();
      Expect.refusal(
          StatusWord.BAD_SIGNATURE, () -> card.openDesk(keys, DeskSecret.of(new byte[16])));
      card.openDesk(keys);
      Expect.refusal(StatusWord.NOT_ALLOWED, card::list);
      card.verifyAdminPin("567890");
      card.setDeskSecret(secret);

      card.openDesk(keys, secret);
      assertThat(card.show(ID.request("age")).attributes()).isEqualTo(Map.of("age", 40L));

      card.openDesk(keys);
      card.verifyPin("1234");
      assertThat(card.show(ID.request().pseudonym("shop")).disclosure().pseudonym().orElseThrow())
          .startsWith(pseudonym);
      card.issue(CLUB.offer(Map.of("level", 1, "since", 2020)).after(ID.request()));

      card.openHolder(HolderCode.parse(holderCode));
      card.verifyPin("1234");
      assertThat(card.traces().value())
          .isEqualTo(new CardTraces(5, 3, 1, List.of(CLUB.publicHalf().keyFingerprint()), false));
    }
  }

  private Path copy(String name) throws IOException {
    try (InputStream stored = ReleasedOperatorCardTest.class.getResourceAsStream(name)) {
      Files.copy(stored, folder.resolve(name));
    }
    return folder.resolve(name);
  }
}
