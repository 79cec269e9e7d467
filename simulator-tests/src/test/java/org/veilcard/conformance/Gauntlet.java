package org.veilcard.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.conformance.fixture.Samples.NOON;

import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.veilcard.card.Card;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.EntryReply;
import org.veilcard.card.EntryRequest;
import org.veilcard.card.GateSession;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.conformance.fixture.Rig;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.simulator.SimulatedCard;

/**
 * Puts a card through a seeded mix of preparing, showing, entering, refilling, resets and power
 * cuts. Two answers from one prepared showing would start alike, with A' or the token's key, so it
 * notes how every answer starts.
 */
final class Gauntlet {
  private static final int START_BYTES = 32;
  private static final int BEFORE_ANSWER = 33;
  private static final int MOST_WRITES = 14;

  private final Rig rig;
  private final TestCard card;
  private final SimulatedCard simulated;
  private final Random random;
  private final Set<BigInteger> starts = new HashSet<>();
  private EntryRequest entry;

  Gauntlet(Rig rig, long seed) throws IOException {
    this.rig = rig;
    card = rig.operatorWithPass(4);
    simulated = card.simulated();
    random = new Random(seed);
    entry = Samples.entry(NOON, rig.request("zone"));
  }

  void run(int steps) throws IOException {
    for (int step = 0; step < steps; step++) {
      Request request = random.nextInt(4) == 0 ? rig.request() : rig.request("zone");
      int move = random.nextInt(10);
      Card session = move < 3 ? card.asUser() : card.asGate();
      long cutAt = simulated.machine().persistentWrites() + 1 + random.nextInt(MOST_WRITES);
      if (random.nextInt(3) == 0) {
        simulated.cutPowerAfter(
            cutAt - simulated.machine().persistentWrites(), random.nextBoolean());
      }
      try {
        play(move, session, request);
      } catch (CardRefusedException e) {
        assertThat(e.statusWord()).isIn(StatusWord.NO_TOKEN, StatusWord.FULL);
      } catch (IOException e) {
        if (simulated.machine().persistentWrites() < cutAt) {
          throw e;
        }
      }
      simulated.cutPowerAfter(0, false);
      simulated.reset();
    }
    assertThat(starts).as("answers").hasSizeGreaterThan(steps / 10);
  }

  private void play(int move, Card session, Request request) throws IOException {
    switch (move) {
      case 0 -> rig.issue(session, 4);
      case 1, 2 -> Samples.prepare(session, request, 2);
      case 3, 4 -> {
        byte[] nonce = Aes.randomBlock();
        note(request, nonce, session.session().call(ShowCommands.showCommand(request, nonce)));
      }
      case 5, 6, 7 -> {
        entry = Samples.entry(entry.time() + 400L * random.nextInt(4), request);
        enter();
      }
      default -> enter();
    }
  }

  private void enter() throws IOException {
    GateSession gate = card.atGate();
    byte[] reply = gate.session().call(Instruction.ENTER.with(random.nextInt(2), entry.toBytes()));
    if (EntryReply.parse(entry, reply).shown().isPresent()) {
      note(
          entry.candidates().get(0),
          entry.nonce(),
          Arrays.copyOfRange(reply, BEFORE_ANSWER, reply.length));
      if (random.nextInt(4) > 0) {
        gate.acknowledge(random.nextInt(4) > 0);
        gate.refill();
      }
    }
  }

  private void note(Request request, byte[] nonce, byte[] answer) throws IOException {
    Verifier.verifySaved(
        request, ShowCommands.readAnswer(request, nonce, new FieldReader(answer, "proof")).proof());
    BigInteger start = Octets.number(Arrays.copyOf(answer, START_BYTES));
    assertThat(starts.add(start)).as("this showing has never answered before").isTrue();
  }
}
