package org.veilcard.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.veilcard.conformance.fixture.Samples.ADMIN_PIN;
import static org.veilcard.conformance.fixture.Samples.PIN;
import static org.veilcard.conformance.fixture.Samples.WRONG_PIN;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.veilcard.card.Card;
import org.veilcard.card.CardStatus;
import org.veilcard.card.WrongPinException;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardState;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.TestCard;

/** VERIFY, CHANGE PIN and UNBLOCK. */
class PinTest {
  private static final String NEW_PIN = "13579";

  @CardTest
  void theUserPinBlocksAfterThreeWrongTriesUntilItIsUnblocked(Rig rig) throws IOException {
    TestCard card = rig.openWithPass(1);
    CardState before = card.state();
    for (int left = 2; left >= 0; left--) {
      assertThat(triesAfter(() -> card.connect().verifyPin(WRONG_PIN))).isEqualTo(left);
    }
    assertThat(Expect.refusal(StatusWord.PIN_BLOCKED, card::asUser))
        .hasMessageContaining("Unblock it");
    Expect.refusal(StatusWord.PIN_BLOCKED, () -> card.connect().changePin(PIN, NEW_PIN));

    Card admin = card.connect();
    admin.unblock(ADMIN_PIN, PIN);
    assertThat(admin.status().value().userTries()).isEqualTo(3);
    Expect.refusal(StatusWord.NOT_ALLOWED, admin::log);
    assertThat(card.state()).isEqualTo(before);
  }

  @CardTest
  void theAdminPinBlocksAfterFiveWrongTriesOfAnyCommand(Rig rig) throws IOException {
    TestCard card = rig.open();
    Card session = card.connect();
    assertThat(triesAfter(() -> session.verifyAdminPin(WRONG_PIN))).isEqualTo(4);
    assertThat(triesAfter(() -> session.changeAdminPin(WRONG_PIN, NEW_PIN))).isEqualTo(3);
    assertThat(triesAfter(() -> session.unblock(WRONG_PIN, NEW_PIN))).isEqualTo(2);
    assertThat(triesAfter(() -> session.verifyAdminPin(PIN))).isEqualTo(1);
    assertThat(triesAfter(() -> session.verifyAdminPin(WRONG_PIN))).isZero();
    Expect.refusal(StatusWord.PIN_BLOCKED, card::asAdmin);
    Expect.refusal(StatusWord.PIN_BLOCKED, () -> card.connect().unblock(ADMIN_PIN, NEW_PIN));
    assertThat(card.state().status().adminTries()).isZero();
  }

  @CardTest
  void theRightPinRestoresItsTries(Rig rig) throws IOException {
    TestCard card = rig.open();
    triesAfter(() -> card.connect().verifyPin(WRONG_PIN));
    assertThat(card.asAdmin().status().value().userTries()).isEqualTo(2);
    assertThat(card.asUser().status().value().userTries()).isEqualTo(3);
  }

  @CardTest
  void aChangedPinReplacesTheOldOneAndCountsAsGiven(Rig rig) throws IOException {
    TestCard card = rig.open();
    Card session = card.connect();
    assertThat(triesAfter(() -> session.changePin(WRONG_PIN, NEW_PIN))).isEqualTo(2);
    session.changePin(PIN, NEW_PIN);
    assertThat(session.log().value()).isEmpty();
    session.changeAdminPin(ADMIN_PIN, NEW_PIN + "0");
    Expect.refusal(StatusWord.NO_CREDENTIAL, () -> session.remove("00".repeat(32)));

    assertThat(triesAfter(card::asUser)).isEqualTo(2);
    assertThat(triesAfter(card::asAdmin)).isEqualTo(4);
    card.connect().verifyPin(NEW_PIN);
    card.connect().verifyAdminPin(NEW_PIN + "0");
  }

  @CardTest
  void aPrefixOrExtensionOfThePinIsWrong(Rig rig) throws IOException {
    Card card = rig.open().connect();
    card.changePin(PIN, NEW_PIN);
    assertThat(triesAfter(() -> card.verifyPin("1357"))).isEqualTo(2);
    assertThat(triesAfter(() -> card.verifyPin("135790"))).isEqualTo(1);
  }

  @CardTest
  void aMalformedPinCostsNoTry(Rig rig) throws IOException {
    TestCard card = rig.open();
    Card session = card.asAdmin();
    String wrong = "30303030FFFFFFFF";
    for (String bad :
        List.of(
            "313233FFFFFFFFFF",
            "3132333AFFFFFFFF",
            "3132332FFFFFFFFF",
            "31323334FF35FFFF",
            "3132333400000000",
            "FFFFFFFFFFFFFFFF")) {
      Expect.status(StatusWord.MALFORMED, session, Instruction.VERIFY.with(1, hex(bad)));
      for (Instruction instruction : List.of(Instruction.CHANGE_PIN, Instruction.UNBLOCK)) {
        Expect.status(StatusWord.MALFORMED, session, instruction.with(1, hex(bad + wrong)));
        Expect.status(StatusWord.MALFORMED, session, instruction.with(1, hex(wrong + bad)));
      }
    }
    assertThat(session.status().value())
        .extracting(CardStatus::userTries, CardStatus::adminTries)
        .containsExactly(3, 5);
  }

  @CardTest
  void aPinLastsUntilSelectOrAWrongTryOfIt(Rig rig) throws IOException {
    TestCard card = rig.open();
    Card session = card.asUser();
    triesAfter(() -> session.verifyAdminPin(WRONG_PIN));
    assertThat(session.log().value()).isEmpty();
    triesAfter(() -> session.verifyPin(WRONG_PIN));
    Expect.refusal(StatusWord.NOT_ALLOWED, session::log);

    session.verifyPin(PIN);
    Expect.refusal(StatusWord.NOT_ALLOWED, () -> card.connect().log());
  }

  @CardTest
  void unblockingTakesTheUserPinOutOfTheSession(Rig rig) throws IOException {
    Card card = rig.open().asUser();
    card.unblock(ADMIN_PIN, NEW_PIN);
    Expect.refusal(StatusWord.NOT_ALLOWED, card::log);
  }

  private static int triesAfter(ThrowingCallable wrongTry) {
    return catchThrowableOfType(WrongPinException.class, wrongTry).triesLeft();
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }
}
