package org.veilcard.simulator.internal.javacard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.util.HexFormat;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilcard.card.Card;
import org.veilcard.card.CardRefusedException;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.javacard.AppletCards;
import org.veilcard.simulator.spi.PowerCutException;

/** From INSTALL to a blank card, on a chip with the J3R180's published limits. */
class InstallTest {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final CardSpec FULL = CardSpec.of(Platform.JAVA_CARD);

  /** Its pages take two commands. */
  private static final CardSpec SMALL = FULL.withProfile(Profile.IDEMIX).withPoolPages(50);

  /** Claimed in one command, where 12,288 bytes of arrays are known to be granted. */
  private static final int MOST_BYTES_A_STEP = 48 * (256 + 8);

  @Test
  void installingClaimsNextToNothingAndOnlyClaimIsAnswered() throws IOException {
    SimulatedCard card = AppletCards.unclaimed(FULL);
    assertThat(machine(card).claimedRam()).isZero();
    assertThat(machine(card).claimedPersistentBytes()).isLessThan(32);

    assertThat(send(card, CardRuntime.selectCommand())).matches(".*A5..0101000080(00)+9000");
    assertThat(send(card, HEX.parseHex("80140000010000"))).isEqualTo("6985");
    assertThat(send(card, HEX.parseHex("8002000002000000"))).isEqualTo("6700");
  }

  @Test
  void thePoolIsClaimedInSmallStepsAndThenNeverAgain() throws IOException {
    SimulatedCard card = AppletCards.unclaimed(FULL);
    send(card, CardRuntime.selectCommand());
    assertThat(send(card, CardRuntime.claimCommand())).isEqualTo("00FC9000");
    // The two spare pages come on top of the 252.
    for (int missing : new int[] {206, 158, 110, 62, 14, 0}) {
      int before = machine(card).claimedPersistentBytes();
      assertThat(send(card, CardRuntime.claimCommand())).isEqualTo("%04X9000", missing);
      assertThat(machine(card).claimedPersistentBytes() - before).isBetween(1, MOST_BYTES_A_STEP);
    }

    send(card, CardRuntime.selectCommand());
    assertThat(send(card, CardRuntime.claimCommand())).isEqualTo("6D00");
  }

  @Test
  void connectingFinishesTheInstallAlsoUnderT0() throws IOException {
    Card card = Card.connect(AppletCards.unclaimed(SMALL.with(Quirk.T0)));
    card.personalise("1234", "12345678");
    card.verifyPin("1234");
    assertThat(card.status().value().freeBytes()).isEqualTo(50 * 256);
  }

  @Test
  void aPowerCutWhileClaimingLosesNoMemory() throws IOException {
    cutEvery(13);
  }

  @Test
  @Tag("exhaustive")
  void norAtAnyOtherWrite() throws IOException {
    cutEvery(1);
  }

  @Test
  void aChipWithTooLittleSaysWhatItLacksAndGetsItsMemoryBack() throws IOException {
    assertRefused(FULL.withPoolPages(1024), 0x6A84, "too little storage");
    assertRefused(FULL.with(Quirk.RAM_2002), 0x6A8F, "too little free RAM");
  }

  /** Otherwise every secret exponent would be written to persistent memory. */
  @ParameterizedTest
  @EnumSource(Profile.class)
  void theSmallestJ3r180HasRoomForATransientKey(Profile profile) throws IOException {
    CardSpec spec = SMALL.withProfile(profile);
    SimulatedCard without = SimulatedCard.blank(spec.with(Quirk.NO_TRANSIENT_KEYS));

    assertThat(machine(SimulatedCard.blank(spec)).claimedPersistentBytes())
        .isLessThan(machine(without).claimedPersistentBytes() - 512);
  }

  @Test
  void aPartialIdentifierReachesTheEmptyApplet() throws IOException {
    SimulatedCard card = SimulatedCard.blank(SMALL);
    assertThat(send(card, HEX.parseHex("00A4040009F05645494C4341524400"))).isEqualTo("9000");
    assertThat(send(card, HEX.parseHex("80CA0000010000"))).isEqualTo("6D00");
  }

  private static void cutEvery(int stride) throws IOException {
    SimulatedCard undisturbed = AppletCards.unclaimed(SMALL);
    Card.connect(undisturbed);
    long writes = undisturbed.machine().persistentWrites();
    assertThat(writes).isGreaterThan(100);

    for (int cut = 1; cut <= writes; cut += stride) {
      SimulatedCard card = AppletCards.unclaimed(SMALL);
      card.cutPowerAfter(cut, true);
      assertThat(catchThrowable(() -> Card.connect(card))).isInstanceOf(PowerCutException.class);
      card.reset();
      assertThat(Card.connect(card).status().value().freeBytes()).isEqualTo(50 * 256);
      assertThat(machine(card).claimedRam()).isEqualTo(machine(undisturbed).claimedRam());
      assertThat(machine(card).claimedPersistentBytes())
          .as("after a cut at write %d", cut)
          .isEqualTo(machine(undisturbed).claimedPersistentBytes());
    }
  }

  private static void assertRefused(CardSpec spec, int status, String words) throws IOException {
    SimulatedCard card = AppletCards.unclaimed(spec);
    int installed = machine(card).claimedPersistentBytes();
    assertThatThrownBy(() -> Card.connect(card))
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            CardRefusedException.class, e -> assertThat(e.statusWord()).isEqualTo(status));

    send(card, CardRuntime.selectCommand());
    assertThat(machine(card).claimedRam()).isZero();
    assertThat(machine(card).claimedPersistentBytes()).isEqualTo(installed);
  }

  private static JavaCardMachine machine(SimulatedCard card) {
    return (JavaCardMachine) card.machine();
  }

  private static String send(SimulatedCard card, byte[] command) throws IOException {
    return HEX.formatHex(card.transmit(command).response());
  }
}
