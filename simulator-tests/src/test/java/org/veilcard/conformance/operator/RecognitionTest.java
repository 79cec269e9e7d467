package org.veilcard.conformance.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.veilcard.conformance.fixture.Samples.VALUES;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.veilcard.card.Card;
import org.veilcard.card.CardRefusedException.Reason;
import org.veilcard.card.CardTraces;
import org.veilcard.card.DeskSecret;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Scheme;

/** A gate that was given the riders' letters, or the desk key, tries to tell whose card it has. */
class RecognitionTest {
  private static final double TOLL_MS = 2000;

  @Test
  void onTheReleaseTryingEveryHolderCodeIsQuickAndFindsTheRider() throws IOException {
    List<Letter> riders = Letter.enrolOnTheRelease();
    for (Letter tapping : riders) {
      assertThat(search(tapping, riders)).isSameAs(tapping);
      assertThat(tapping.connect().openHolder(tapping.code()).timing().totalMs()).isLessThan(200);
    }
  }

  @Test
  void onTheReleaseTheDeskKeyListsAndMarksAnyCard() throws IOException {
    Issuer mark = Samples.issuer(Scheme.IDEMIX_1024, Samples.type("mark"));
    for (Letter rider : Letter.enrolOnTheRelease()) {
      rider.atStrangeDesk().issue(mark, VALUES);
      assertThat(rider.atStrangeDesk().list().value()).hasSize(1);
      assertThat(rider.warnings(mark.publicHalf())).singleElement().asString().contains("Reflash");
    }
  }

  @CardTest
  void tryingHolderCodesShowsInEachAudit(Rig rig) throws IOException {
    List<Letter> riders = Letter.enrol(rig);
    for (int place = 0; place < riders.size(); place++) {
      Letter tapping = riders.get(place);
      search(tapping, riders);
      CardTraces traces = tapping.atHome().traces().value();
      assertThat(traces.wrongGuesses()).isEqualTo(place);
      assertThat(traces.holderVisits()).as("the gate's and the rider's own").isEqualTo(2);
      assertThat(tapping.warnings()).hasSize(place == 0 ? 0 : 1);
      assertThat(
              tapping
                  .atHome()
                  .audit(List.of(), Samples.desk().published(), null, place)
                  .value()
                  .passed())
          .isTrue();
    }
  }

  @CardTest
  void theDeskKeyAloneGetsNothing(Rig rig) throws IOException {
    byte[] definition = rig.issuer().publicHalf().definition().bytes();
    List<WireCommand> wishes =
        List.of(
            Commands.listEntry(0),
            Instruction.STATUS.with(Commands.MEMORY),
            Instruction.STATUS.with(Commands.KEY_HASHES),
            Instruction.STATUS.with(Commands.DESK_NOTE),
            Instruction.SELF_TEST.with(0),
            Commands.issueBegin(0, definition),
            Commands.prepare(new byte[32], 0),
            Commands.show(new byte[32], 0, new byte[48]),
            Instruction.COMMIT.with(0, new byte[49]),
            Commands.verify(Commands.ADMIN_PIN, "0000"));
    for (Letter rider : Letter.enrol(rig)) {
      Card desk = rider.atStrangeDesk();
      for (WireCommand wish : wishes) {
        Expect.status(StatusWord.NOT_ALLOWED, desk, wish);
      }
      assertThat(Expect.refusal(StatusWord.NOT_ALLOWED, desk::list)).hasMessageContaining("PIN");
    }
  }

  @CardTest
  void aDeskWithTheWrongSecretLocksNobodyOutAndIsCounted(Rig rig) throws IOException {
    List<Letter> riders = Letter.enrol(rig);
    Letter rider = riders.get(0);
    for (int slip = 0; slip < 6; slip++) {
      assertThat(
              Expect.refusal(
                      StatusWord.BAD_SIGNATURE,
                      () -> rider.connect().openDesk(Samples.desk(), riders.get(1).secret()))
                  .reason())
          .isEqualTo(Reason.WRONG_CARD);
    }
    assertThat(rider.atOwnDesk().status().value().adminTries()).isEqualTo(5);
    assertThat(rider.atHome().traces().value())
        .isEqualTo(new CardTraces(8, 1, 1, List.of(), false));
  }

  @CardTest
  void aPinServesAsTheProofAndCostsItsTries(Rig rig) throws IOException {
    Letter rider = Letter.enrol(rig).get(0);
    Card desk = rider.atStrangeDesk();
    Expect.refusal(StatusWord.WRONG_PIN | 2, () -> desk.verifyPin(rider.adminPin()));
    Expect.refusal(StatusWord.WRONG_PIN | 4, () -> desk.verifyAdminPin(rider.pin()));
    desk.changePin(rider.pin(), "4321");
    assertThat(desk.status().value().userTries()).isEqualTo(3);
    assertThat(desk.traces().value()).isEqualTo(new CardTraces(3, 1, 0, List.of(), false));

    rider.atStrangeDesk().verifyPin("4321");
    for (int left = 2; left >= 0; left--) {
      Expect.refusal(StatusWord.WRONG_PIN | left, () -> rider.atStrangeDesk().verifyPin("0000"));
    }
    Expect.refusal(StatusWord.PIN_BLOCKED, () -> rider.atStrangeDesk().verifyPin("4321"));
    rider.atStrangeDesk().unblock(rider.adminPin(), "5555");
    rider.atStrangeDesk().verifyPin("5555");
  }

  @CardTest
  void afterAWrongGuessEachCostsTwoSecondsUntilOneIsRight(Rig rig) throws IOException {
    Letter rider = Letter.enrol(rig).get(0);
    double free = deskVisitMs(rider);
    Expect.refusal(
        StatusWord.BAD_SIGNATURE,
        () -> rider.connect().openDesk(Samples.desk(), DeskSecret.generate()));
    assertThat(rider.connect().openHolder(rider.code()).timing().computationMs())
        .isGreaterThan(TOLL_MS);
    assertThat(deskVisitMs(rider)).isLessThan(free + TOLL_MS / 10);

    guessHolderCodeAndLeave(rider);
    assertThat(deskVisitMs(rider)).isGreaterThan(free + TOLL_MS);
  }

  @CardTest
  void pullingTheCardSavesNoWorkAndHidesNoGuess(Rig rig) throws IOException {
    Letter rider = Letter.enrol(rig).get(0);
    guessHolderCodeAndLeave(rider);
    Card gate = rider.connect();
    rider.card().cutPowerAfter(1);
    assertThatIOException().isThrownBy(() -> gate.openHolder(rider.code()));
    rider.card().reset();

    assertThat(deskVisitMs(rider)).isGreaterThan(TOLL_MS);
    assertThat(rider.atHome().traces().value().wrongGuesses()).isEqualTo(2);
  }

  @CardTest
  void aCardWithoutADeskSecretTakesNoneUntilItIsGivenOne(Rig rig) throws IOException {
    Letter rider = Letter.write(0, rig.blank().simulated());
    rider
        .connect()
        .session()
        .run(Instruction.SET_KEY.with(Commands.DESK_SECRET, rider.secret().bytes()));
    rider.personaliseInTheClear(rider.connect());
    for (DeskSecret stale : List.of(rider.secret(), DeskSecret.of(new byte[16]))) {
      Expect.refusal(
          StatusWord.BAD_SIGNATURE, () -> rider.connect().openDesk(Samples.desk(), stale));
    }

    Card desk = rider.atStrangeDesk();
    desk.verifyAdminPin(rider.adminPin());
    desk.setDeskSecret(rider.secret());
    byte[] note = new byte[Card.DESK_NOTE_BYTES];
    assertThat(desk.deskNote().value()).isEqualTo(note);
    note[63] = 7;
    desk.setDeskNote(note);
    assertThat(rider.atOwnDesk().deskNote().value()).isEqualTo(note);
  }

  @CardTest
  void marksThatNeedNoKeyOfTheirOwnShowInTheAudit(Rig rig) throws IOException {
    List<Letter> riders = Letter.enrol(rig);
    for (Letter rider : riders) {
      rider.atOwnDesk().issue(rig.issuer(), VALUES);
    }
    Samples.prepare(riders.get(0).atOwnDesk(), rig.request("student"), 1);
    riders.get(0).atHome().setLog(true);

    assertThat(audit(riders.get(0), rig)).contains("disclose [student]", "The log is on");
    assertThat(audit(riders.get(1), rig))
        .contains("holds 'pass'.")
        .doesNotContain("showings prepared", "The log is on");
  }

  private static String audit(Letter rider, Rig rig) throws IOException {
    return rider
        .atHome()
        .audit(List.of(rig.issuer().publicHalf()), Samples.desk().published())
        .value()
        .toString();
  }

  /** Tries each letter's holder code on the card in the field. */
  private static Letter search(Letter tapping, List<Letter> letters) {
    return letters.stream()
        .filter(letter -> catchThrowable(() -> tapping.connect().openHolder(letter.code())) == null)
        .findFirst()
        .orElseThrow();
  }

  private static void guessHolderCodeAndLeave(Letter rider) throws IOException {
    Expect.status(StatusWord.OK, rider.connect(), Instruction.OPEN_CHANNEL.with(4, new byte[16]));
    rider.card().reset();
  }

  private static double deskVisitMs(Letter rider) throws IOException {
    return rider.connect().openDesk(Samples.desk(), rider.secret()).timing().computationMs();
  }
}
