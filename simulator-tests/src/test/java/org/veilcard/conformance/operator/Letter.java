package org.veilcard.conformance.operator;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.veilcard.card.Audit;
import org.veilcard.card.BareKeys;
import org.veilcard.card.Card;
import org.veilcard.card.DeskSecret;
import org.veilcard.card.HolderCode;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.conformance.fixture.ReleasedApplet;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.simulator.SimulatedCard;

/** A rider's card, with all that the operator put on it and wrote in the first letter. */
record Letter(SimulatedCard card, String pin, String adminPin, HolderCode code, DeskSecret secret) {
  private static final int RIDERS = 3;

  /** Enrols riders with today's cards. */
  static List<Letter> enrol(Rig rig) throws IOException {
    List<Letter> letters = new ArrayList<>();
    for (int rider = 0; rider < RIDERS; rider++) {
      Letter letter = write(rider, rig.blank().simulated());
      letter
          .connect()
          .personalise(letter.pin, letter.adminPin, Samples.desk(), letter.code, letter.secret);
      letters.add(letter);
    }
    return letters;
  }

  /** Enrols riders as the first release did. */
  static List<Letter> enrolOnTheRelease() throws IOException {
    List<Letter> letters = new ArrayList<>();
    for (int rider = 0; rider < RIDERS; rider++) {
      Letter letter = write(rider, ReleasedApplet.blank());
      letter.personaliseInTheClear(letter.connect());
      letters.add(letter);
    }
    return letters;
  }

  static Letter write(int rider, SimulatedCard card) {
    return new Letter(
        card, "1357000" + rider, "8642000" + rider, HolderCode.generate(), DeskSecret.generate());
  }

  void personaliseInTheClear(Card blank) throws IOException {
    List<byte[]> keys = BareKeys.of(Samples.desk(), code);
    for (int which = 0; which < keys.size(); which++) {
      blank.session().run(Instruction.SET_KEY.with(which, keys.get(which)));
    }
    blank.session().run(Commands.personalise(true, pin, adminPin));
  }

  Card connect() throws IOException {
    return Card.connect(card);
  }

  /** A terminal that has the fleet's keys, and knows nothing of this card. */
  Card atStrangeDesk() throws IOException {
    Card desk = connect();
    desk.openDesk(Samples.desk());
    return desk;
  }

  /** The desk that knows whose card this is, but is not given the user PIN. */
  Card atOwnDesk() throws IOException {
    Card desk = connect();
    desk.openDesk(Samples.desk(), secret);
    return desk;
  }

  Card atHome() throws IOException {
    Card home = connect();
    home.openHolder(code);
    home.verifyPin(pin);
    return home;
  }

  /** The warnings of the rider's own audit. */
  List<String> warnings(PublicIssuer... published) throws IOException {
    return atHome()
        .audit(List.of(published), Samples.desk().published())
        .value()
        .findings()
        .stream()
        .filter(finding -> finding.level() == Audit.Level.WARNING)
        .map(Audit.Finding::text)
        .toList();
  }
}
