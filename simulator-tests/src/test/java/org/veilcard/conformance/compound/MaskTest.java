package org.veilcard.conformance.compound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.conformance.compound.Raw.attribute;
import static org.veilcard.conformance.compound.Raw.bound;
import static org.veilcard.conformance.compound.Raw.commit;
import static org.veilcard.conformance.compound.Raw.respond;
import static org.veilcard.conformance.compound.Raw.typeId;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.IDEMIX_2048;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.card.idemix.Widths;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.CardTest;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.idemix.CompoundStatement;
import org.veilcard.credentials.spi.Octets;

/**
 * A card does not match responses with statements, so a terminal may ask for any responses
 * together. No two may share a mask. That would show in their top bytes, which c·x does not reach.
 */
class MaskTest {
  // Widths at 1024 bits.
  private static final int D_HAT = 99;
  private static final int BLINDING_HAT = 181;
  private static final int BETA_HAT = 189;

  private static final int HANDLE_HAT_BITS = 580;

  private final List<String> tops = new ArrayList<>();

  @CardTest({IDEMIX_1024, IDEMIX_2048})
  void credentialsAndAnIssuanceIntoTheSameSlotShareNoMask(Rig rig) throws IOException {
    Town town = new Town(rig);
    Card card = town.card().asUser();
    card.issue(town.pass, Samples.VALUES);
    CardSession session = card.session();

    // Nor do two proofs.
    for (int proof = 0; proof < 2; proof++) {
      run(session, Raw.renew(town.pass, "zone"));
      session.run(Raw.begin(rig.scheme()));
      session.call(commit(CompoundStatement.ISSUANCE, new byte[32]));
      session.call(Raw.CHALLENGE);
      ask(session, respond(0, new byte[1]), 0);
      for (Issuer issuer : List.of(town.id, town.pass)) {
        ask(session, respond(1, typeId(issuer)), 0, Widths.of(rig.scheme()).eHat());
        for (var each : issuer.type().attributes()) {
          ask(session, respond(2, attribute(issuer, each.name())), 0);
        }
      }
      note(session.call(respond(3, new byte[32])), 0, Widths.NONCE);
    }
    assertThat(tops).hasSize(30).doesNotHaveDuplicates();
  }

  @CardTest
  void norDoInequalitiesInspectionsAndAWitness(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.INEQUALITIES, ProofKind.INSPECTION, ProofKind.REVOCATION);
    TestCard card = town.card();
    town.join(card, "ours");
    CardSession session = card.asUser().session();
    session.run(Raw.begin(rig.scheme()));
    session.call(Raw.CHALLENGE);

    // Each differs from the first in one field. Some are false, and are answered all the same.
    for (byte[] data :
        List.of(
            bound(town.id, "points", 0, 41),
            bound(town.id, "points", 1, 41),
            bound(town.id, "points", 0, 42),
            bound(town.id, "points", 0, 41 + (1L << 56)),
            bound(town.id, "born", 0, 41),
            bound(town.club, "level", 0, 41))) {
      ask(session, respond(4, data), 0, D_HAT, 2 * D_HAT);
      ask(session, respond(5, data), 0);
    }
    byte[] otherKey = new byte[32];
    otherKey[0] = 1;
    ask(session, respond(7, attribute(town.id, "name"), new byte[32]), 0);
    ask(session, respond(7, attribute(town.id, "name"), otherKey), 0);
    ask(session, respond(7, attribute(town.id, "born"), new byte[32]), 0);
    ask(session, respond(7, attribute(town.club, "name"), new byte[32]), 0);
    ask(session, respond(6, typeId(town.club), new byte[] {0}), 0, BLINDING_HAT);
    ask(session, respond(6, typeId(town.club), new byte[] {1}), 0, BETA_HAT);
    assertThat(tops).hasSize(32).doesNotHaveDuplicates();
  }

  @CardTest
  void equalValuesGetDifferentBlindings(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.INEQUALITIES, ProofKind.INSPECTION, ProofKind.REVOCATION);
    TestCard card = town.card();
    town.join(card, "ours");
    CardSession session = card.asUser().session();
    session.run(Raw.begin(rig.scheme()));

    for (int sense = 0; sense < 2; sense++) {
      note(
          session.call(commit(CompoundStatement.INEQUALITY, bound(town.id, "points", sense, 41))),
          0);
    }
    note(run(session, Raw.inspect(town.id, "name")), 0);
    note(run(session, Raw.inspect(town.club, "name")), 0);
    assertThat(tops).hasSize(4).doesNotHaveDuplicates();
  }

  @CardTest
  void onlyThePinShowsWhichAttributeHasAWitness(Rig rig) throws IOException {
    Town town = new Town(rig, ProofKind.REVOCATION);
    TestCard card = town.card();
    town.join(card, "ours");
    WireCommand handle = respond(2, typeId(town.club), new byte[] {3});

    assertThat(longestResponse(rig, card.asUser(), handle)).isLessThanOrEqualTo(HANDLE_HAT_BITS);
    assertThat(longestResponse(rig, card.connect(), handle)).isGreaterThan(HANDLE_HAT_BITS);
    Request withoutPin = town.club.request().allowRevoked().where("level >= 3");
    assertThat(card.connect().show(withoutPin).disclosure().proved()).hasSize(1);
  }

  /** In bits, over four proofs. */
  private static int longestResponse(Rig rig, Card card, WireCommand command) throws IOException {
    int longest = 0;
    for (int proof = 0; proof < 4; proof++) {
      byte[] response = Raw.send(card, Raw.begin(rig.scheme()), Raw.CHALLENGE, command);
      longest = Math.max(longest, Octets.number(response).bitLength());
    }
    return longest;
  }

  private void ask(CardSession session, WireCommand command, int... starts) throws IOException {
    note(session.call(command), starts);
  }

  /** Skips the first bytes of each number, which masks of nearly equal length fill differently. */
  private void note(byte[] reply, int... starts) {
    for (int start : starts) {
      tops.add(HexFormat.of().formatHex(reply, start + 2, start + 8));
    }
  }

  private static byte[] run(CardSession session, List<WireCommand> commands) throws IOException {
    byte[] reply = {};
    for (WireCommand command : commands) {
      reply = session.call(command);
    }
    return reply;
  }
}
