package org.veilcard.conformance;

import static org.veilcard.conformance.fixture.Samples.ADMIN_PIN;
import static org.veilcard.conformance.fixture.Samples.PIN;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Expect;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;

/** The table under "Life cycle and access" in docs/protocol.md, cell by cell. */
class AccessTest {
  private static final int BLANK = 0;
  private static final int OPEN = 1;
  private static final int GATE = 2;
  private static final int DESK = 3;
  private static final int HOLDER = 4;

  /** Instruction, P2, and what each of the five columns needs. */
  private static final String TABLE =
      """
      VERIFY       1  -    yes    -    yes    yes
      VERIFY       2  -    yes    -    yes    -
      CHANGE_PIN   1  -    yes    -    yes    yes
      CHANGE_PIN   2  -    yes    -    yes    -
      UNBLOCK      1  -    yes    -    yes    -
      SET_KEY      0  yes  -      -    admin  -
      SET_KEY      1  yes  -      -    admin  -
      SET_KEY      2  yes  -      -    admin  -
      SET_KEY      3  yes  -      -    -      user
      SET_KEY      4  -    -      -    -      user
      SET_KEY      5  yes  -      -    admin  -
      SET_KEY      6  -    -      -    yes    -
      SELF_TEST    0  yes  PIN    -    yes    user
      STATUS       0  yes  PIN    -    yes    user
      STATUS       1  -    -      -    yes    user
      STATUS       2  -    -      -    user   user
      STATUS       3  -    user   -    user   user
      STATUS       4  -    -      -    user   user
      STATUS       5  -    -      -    yes    -
      LIST         0  -    PIN    -    yes    user
      LIST         1  -    user   -    user   user
      REMOVE       0  -    admin  -    admin  -
      LOG          0  -    user   -    user   user
      LOG          1  -    user   -    user   user
      ISSUE_BEGIN  0  -    user   -    yes    -
      ISSUE_KEY    0  -    user   -    yes    -
      ISSUE_VALUES 0  -    user   -    yes    -
      ISSUE_STEP   0  -    user   -    yes    -
      PREPARE      0  -    user   -    yes    -
      PREPARE      1  -    user   -    yes    -
      SHOW         0  -    yes    yes  yes    -
      SHOW         1  -    yes    -    yes    -
      ENTER        0  -    -      yes  -      -
      ENTER        1  -    -      yes  -      -
      ENTER        2  -    -      yes  -      -
      ASK          0  -    -      yes  -      -
      ASK          1  -    -      yes  -      -
      ACKNOWLEDGE  0  -    -      yes  -      -
      ACKNOWLEDGE  1  -    -      yes  -      -
      """;

  @CardTest
  void blankCard(Rig rig) throws IOException {
    Card card = rig.blank().connect();
    checkColumn(card, BLANK, "yes");
    Expect.status(StatusWord.WRONG_STATE, card, Instruction.OPEN_CHANNEL.with(0, new byte[16]));
  }

  @CardTest
  void openCard(Rig rig) throws IOException {
    TestCard card = rig.open();
    checkColumn(card.connect(), OPEN, "yes");
    checkColumn(card.asUser(), OPEN, "yes", "PIN", "user");
    checkColumn(card.asAdmin(), OPEN, "yes", "PIN", "admin");
    Card session = card.connect();
    Expect.status(StatusWord.WRONG_STATE, session, Instruction.OPEN_CHANNEL.with(0, new byte[16]));
    Expect.status(StatusWord.WRONG_STATE, session, Commands.personalise(false, PIN, ADMIN_PIN));
  }

  @CardTest
  void operatorCard(Rig rig) throws IOException {
    TestCard card = rig.operator();
    checkColumn(card.connect(), OPEN);
    Card unproven = card.connect();
    unproven.openDesk(Samples.desk());
    checkColumn(unproven, DESK);
    checkColumn(card.asGate(), GATE, "yes");
    checkColumn(card.asDesk(), DESK, "yes");
    checkColumn(card.asUser(), DESK, "yes", "user");
    checkColumn(card.asAdmin(), DESK, "yes", "admin");
    checkColumn(card.asHolder(), HOLDER, "yes", "user");
    Card withoutPin = card.connect();
    withoutPin.openHolder(Samples.HOLDER);
    checkColumn(withoutPin, HOLDER, "yes");

    Card desk = card.asAdmin();
    Expect.status(StatusWord.NOT_ALLOWED, desk, Instruction.OPEN_CHANNEL.with(0, new byte[16]));
    Expect.status(StatusWord.WRONG_STATE, desk, Commands.personalise(false, PIN, ADMIN_PIN));
  }

  @CardTest
  void eachCommandKnowsItsLastParameter(Rig rig) throws IOException {
    Card card = rig.open().asUser();
    Map<Instruction, Integer> last = new HashMap<>();
    rows().forEach(row -> last.put(Instruction.valueOf(row[0]), Integer.valueOf(row[1])));
    last.keySet().removeAll(List.of(Instruction.ISSUE_KEY, Instruction.ISSUE_STEP));
    last.putAll(
        Map.of(
            Instruction.PERSONALISE,
            1,
            Instruction.OPEN_CHANNEL,
            4,
            Instruction.DESCRIBE,
            0,
            Instruction.EXCHANGE,
            2,
            Instruction.PROVE,
            2));
    for (Map.Entry<Instruction, Integer> each : last.entrySet()) {
      Expect.status(StatusWord.WRONG_PARAMETER, card, each.getKey().with(each.getValue() + 1));
      Expect.status(StatusWord.WRONG_PARAMETER, card, each.getKey().with(0xFF));
    }
    for (Instruction pinCommand :
        List.of(Instruction.VERIFY, Instruction.CHANGE_PIN, Instruction.UNBLOCK)) {
      Expect.status(StatusWord.WRONG_PARAMETER, card, pinCommand.with(0));
    }
  }

  /** Two bytes are the wrong length for every command, so one that is let in changes nothing. */
  private static void checkColumn(Card card, int column, String... granted) throws IOException {
    int denial = column == BLANK ? StatusWord.WRONG_STATE : StatusWord.NOT_ALLOWED;
    for (String[] row : rows()) {
      Instruction instruction = Instruction.valueOf(row[0]);
      boolean needsIssuance = row[0].matches("ISSUE_(KEY|VALUES|STEP)");
      int admission = needsIssuance ? StatusWord.WRONG_STATE : StatusWord.WRONG_LENGTH;
      if (instruction == Instruction.SHOW
          && row[1].equals("1")
          && !card.info().proofs().contains(CardInfo.ProofKind.DEVICE)) {
        admission = StatusWord.UNSUPPORTED;
      }
      boolean allowed = List.of(granted).contains(row[2 + column]);
      Expect.status(
          allowed ? admission : denial,
          card,
          instruction.with(Integer.parseInt(row[1]), new byte[2]));
    }
  }

  private static List<String[]> rows() {
    return TABLE.lines().map(line -> line.split(" +", -1)).toList();
  }
}
