package org.veilcard.conformance.operator;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.agreement.DHStandardGroups;
import org.bouncycastle.util.BigIntegers;
import org.junit.jupiter.api.Test;
import org.veilcard.card.BareKeys;
import org.veilcard.card.Card;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.CardRefusedException.Reason;
import org.veilcard.card.Exchange;
import org.veilcard.card.Transport;
import org.veilcard.card.WrongPinException;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.channel.KeyExchange;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.ReleasedApplet;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.simulator.SimulatedCard;

/** A thief with the fleet's keys poses as a card to a desk, or listens while cards are enrolled. */
class ImitationTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final String VICTIMS_PIN = "24681357";

  /** Every command that a card was sent, and its response. */
  private static final class Ear implements Transport {
    final List<Exchange> heard = new ArrayList<>();
    private final SimulatedCard card;

    Ear(SimulatedCard card) {
      this.card = card;
    }

    @Override
    public Exchange transmit(byte[] command) throws IOException {
      Exchange exchange = card.transmit(command);
      heard.add(new Exchange(command, exchange.response(), exchange.timing()));
      return exchange;
    }

    @Override
    public boolean carriesExtendedLength() {
      return false;
    }

    @Override
    public void close() {}

    Stream<Exchange> of(Instruction instruction) {
      return heard.stream().filter(each -> (each.command()[1] & 0xFF) == instruction.ins());
    }

    String commands() {
      return HEX.formatHex(
          Octets.join(heard.stream().map(Exchange::command).toArray(byte[][]::new)));
    }
  }

  @Test
  void onTheReleaseAnImitationHearsThePin() throws IOException, GeneralSecurityException {
    Letter thief = Letter.enrolOnTheRelease().get(0);
    byte[] nonceAndR = new byte[16 + 256];
    Arrays.fill(nonceAndR, (byte) 7);
    Ear ear = new Ear(thief.card());
    Card desk = Card.connect(ear);
    thief.card().machine().supplyRandom(nonceAndR);
    desk.openDesk(Samples.desk());
    desk.trustOutdatedCard();
    Expect.refusal(StatusWord.WRONG_PIN | 2, () -> desk.verifyPin(VICTIMS_PIN));

    byte[] open = ear.of(Instruction.OPEN_CHANNEL).findFirst().orElseThrow().command();
    byte[] gateKey = BareKeys.of(Samples.desk(), thief.code()).get(open[3] & 1);
    byte[] key =
        Aes.cmac(
            Aes.cmac(gateKey, Arrays.copyOf(nonceAndR, 256)),
            new byte[] {1, open[3], 0},
            Arrays.copyOfRange(open, 5, 21),
            Arrays.copyOf(nonceAndR, 16),
            new byte[] {1, 0});
    byte[] verify = ear.of(Instruction.VERIFY).findFirst().orElseThrow().command();
    byte[] counter = BigIntegers.asUnsignedByteArray(16, BigInteger.valueOf(3));
    byte[] iv = aes(Cipher.ENCRYPT_MODE, key, new byte[16], counter);
    assertThat(aes(Cipher.DECRYPT_MODE, key, iv, Arrays.copyOfRange(verify, 8, 24)))
        .startsWith(VICTIMS_PIN.getBytes(US_ASCII));
  }

  @CardTest
  void anImitationIsSentNoPinAndNoKey(Rig rig) throws IOException {
    List<Letter> letters = Letter.enrol(rig);
    Ear ear = new Ear(letters.get(0).card());
    for (Letter victim : letters.subList(1, letters.size())) {
      Card desk = Card.connect(ear);
      Expect.refusal(
          StatusWord.BAD_SIGNATURE, () -> desk.openDesk(Samples.desk(), victim.secret()));
      desk.trustOutdatedCard();
      assertThat(catchThrowable(() -> desk.changePin(victim.pin(), "4321")))
          .isInstanceOf(WrongPinException.class);
      assertThat(catchThrowable(() -> desk.unblock(victim.adminPin(), "4321")))
          .isInstanceOf(WrongPinException.class);
      Expect.refusal(StatusWord.NOT_ALLOWED, () -> desk.setDeskSecret(victim.secret()));
      Expect.refusal(
          StatusWord.NOT_ALLOWED, () -> desk.updateKeys(Samples.desk().withNewGateKey()));
    }
    assertThat(
            Stream.of(
                    Instruction.VERIFY,
                    Instruction.CHANGE_PIN,
                    Instruction.UNBLOCK,
                    Instruction.SET_KEY)
                .flatMap(ear::of))
        .isEmpty();
  }

  @CardTest
  void claimingThatTheProofWasRightDoesNotHelp(Rig rig) throws IOException {
    Ear ear = new Ear(Letter.enrol(rig).get(0).card());
    Transport liar =
        new Transport() {
          @Override
          public Exchange transmit(byte[] command) throws IOException {
            Exchange exchange = ear.transmit(command);
            String response =
                HEX.formatHex(exchange.response()).replaceFirst("^990263c.", "99029000");
            return new Exchange(command, HEX.parseHex(response), exchange.timing());
          }

          @Override
          public boolean carriesExtendedLength() {
            return false;
          }

          @Override
          public void close() {}
        };
    Card desk = Card.connect(liar);
    desk.openDesk(Samples.desk());
    assertThat(catchThrowable(() -> desk.changePin(VICTIMS_PIN, "4321")))
        .hasMessageContaining("not authentic");
    assertThat(ear.of(Instruction.CHANGE_PIN)).isEmpty();
  }

  @CardTest
  void neitherSideTakesAPowerThatNeedsNoPin(Rig rig) throws IOException {
    BigInteger p = DHStandardGroups.rfc3526_2048.getP();
    Card desk = Letter.enrol(rig).get(0).atStrangeDesk();
    for (BigInteger trivial :
        List.of(
            BigInteger.ZERO,
            BigInteger.ONE,
            p.subtract(BigInteger.ONE),
            p,
            p.add(BigInteger.ONE))) {
      byte[] power = BigIntegers.asUnsignedByteArray(256, trivial);
      Expect.status(StatusWord.MALFORMED, desk, Instruction.EXCHANGE.with(1, power));
      assertThat(catchThrowable(() -> new KeyExchange(1, new byte[8]).establish(power)))
          .isInstanceOf(MalformedReplyException.class);
    }
    Expect.status(StatusWord.WRONG_STATE, desk, Instruction.PROVE.with(1, new byte[8]));
  }

  @Test
  void posingAsAnOldCardDoesNotHelp() throws IOException {
    Ear enrolled = new Ear(Letter.enrolOnTheRelease().get(0).card());
    Card desk = Card.connect(enrolled);
    desk.openDesk(Samples.desk());
    assertOutdated(catchThrowable(() -> desk.verifyPin(VICTIMS_PIN)));
    assertOutdated(catchThrowable(() -> desk.setDeskSecret(Samples.DESK_SECRET)));
    assertThat(desk.list().value()).isEmpty();
    assertThat(Stream.of(Instruction.VERIFY, Instruction.SET_KEY).flatMap(enrolled::of)).isEmpty();

    Ear blank = new Ear(ReleasedApplet.blank());
    assertOutdated(
        catchThrowable(
            () -> Card.connect(blank).personalise("1234", "5678", Samples.desk(), Samples.HOLDER)));
    assertThat(blank.heard).as("SELECT alone").hasSize(1);
  }

  @Test
  void onTheReleaseAListenerGetsTheFleetsKeys() throws IOException {
    Letter rider = Letter.write(0, ReleasedApplet.blank());
    Ear ear = new Ear(rider.card());
    rider.personaliseInTheClear(Card.connect(ear));
    assertThat(ear.commands()).contains(secretsOf(rider));
  }

  @CardTest
  void aListenerHearsNothingOfAPersonalisation(Rig rig) throws IOException {
    for (int number = 0; number < 2; number++) {
      Letter rider = Letter.write(number, rig.blank().simulated());
      Ear ear = new Ear(rider.card());
      Card.connect(ear)
          .personalise(rider.pin(), rider.adminPin(), Samples.desk(), rider.code(), rider.secret());
      assertThat(ear.commands())
          .doesNotContain(secretsOf(rider))
          .doesNotContain(HEX.formatHex(rider.secret().bytes()));
      assertThat(rider.warnings()).isEmpty();
    }
  }

  /** Eight bytes of each key and PIN, which no chaining cuts. */
  private static List<String> secretsOf(Letter rider) {
    return Stream.concat(
            BareKeys.of(Samples.desk(), rider.code()).stream()
                .map(key -> Arrays.copyOfRange(key, key.length / 2, key.length / 2 + 8)),
            Stream.of(rider.pin(), rider.adminPin()).map(pin -> pin.getBytes(US_ASCII)))
        .map(HEX::formatHex)
        .toList();
  }

  private static void assertOutdated(Throwable thrown) {
    assertThat(thrown)
        .hasMessageContaining("Reflash")
        .isInstanceOfSatisfying(
            CardRefusedException.class,
            refusal -> assertThat(refusal.reason()).isEqualTo(Reason.OUTDATED_CARD));
  }

  private static byte[] aes(int mode, byte[] key, byte[] iv, byte[] block)
      throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/CBC/NoPadding");
    cipher.init(mode, new SecretKeySpec(key, "AES"), new IvParameterSpec(iv));
    return cipher.doFinal(block);
  }
}
