package org.veilcard.ticketing.gate;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.veilcard.card.Card;
import org.veilcard.card.CardFaultException;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.GateSession;
import org.veilcard.card.Transport;
import org.veilcard.credentials.RefusedException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.gate.AdmissionRules.Candidate;
import org.veilcard.ticketing.gate.Journal.OpenRequest;
import org.veilcard.ticketing.gate.Journal.Stage;
import org.veilcard.ticketing.sync.Outcome;

/**
 * One card's stay at a gate. A request is on disk before it is sent, a tap before the gate opens,
 * and the opening before it is acknowledged. So wherever the card or the gate stops, the next tap
 * finds out how far this one came.
 */
final class Tap {
  private static final int NONCE_BYTES = 16;
  private static final int CANDIDATES_IN_A_REQUEST = 2;

  private final String gateName;
  private final AdmissionRules rules;
  private final Journal journal;
  private final Instant now;
  private final Runnable open;
  private final Runnable askToHold;
  private final List<Candidate> untried;

  /** What to say if no other candidate helps. */
  private Outcome refusal = Outcome.NO_RIDES_LEFT;

  private boolean held;
  private boolean resumed;

  Tap(
      String gateName,
      AdmissionRules rules,
      Journal journal,
      Instant now,
      Runnable open,
      Runnable askToHold) {
    this.gateName = gateName;
    this.rules = rules;
    this.journal = journal;
    this.now = now;
    this.open = open;
    this.askToHold = askToHold;
    untried = new ArrayList<>(rules.candidates(now));
  }

  Outcome run(Transport transport) {
    Outcome outcome;
    try {
      Card card = Card.connect(transport);
      card.openGate(rules.keys());
      outcome = tryAll(new GateSession(card));
    } catch (CardRefusedException e) {
      outcome =
          e.reason() == CardRefusedException.Reason.FULL ? Outcome.CARD_FULL : Outcome.NOT_ACCEPTED;
    } catch (RefusedException | CardFaultException e) {
      outcome = Outcome.NOT_ACCEPTED;
    } catch (IOException e) {
      outcome = Outcome.TORN;
    }
    if (!outcome.opens()) {
      journal.append(now, outcome, held, "");
    }
    return outcome;
  }

  private Outcome tryAll(GateSession card) throws IOException {
    if (untried.isEmpty()) {
      return Outcome.EXPIRED;
    }
    while (!untried.isEmpty()) {
      Optional<Outcome> outcome =
          ask(card, untried.stream().limit(CANDIDATES_IN_A_REQUEST).toList());
      if (outcome.isPresent()) {
        return outcome.get();
      }
    }
    return refusal;
  }

  /** Like the methods below, returns nothing if other candidates are still worth asking for. */
  private Optional<Outcome> ask(GateSession card, List<Candidate> asked) throws IOException {
    OpenRequest request =
        journal.ask(
            Secrets.random(NONCE_BYTES),
            now,
            asked.stream().map(Candidate::id).collect(joining(" ")));
    GateSession.Outcome reply = card.enter(entry(request, asked), false);
    if (reply == GateSession.Declined.NOT_PREPARED) {
      held = true;
      askToHold.run();
      reply = card.enter(entry(request, asked), true);
    }
    if (reply instanceof GateSession.Shown shown) {
      return settle(card, request, asked, shown);
    }
    if (reply instanceof GateSession.Unfinished unfinished) {
      return resume(card, Secrets.hex(unfinished.nonce()));
    }
    return switch ((GateSession.Declined) reply) {
      case PASSED_BACK -> Optional.of(Outcome.PASSED_BACK);
      case UNFINISHED_ELSEWHERE -> Optional.of(Outcome.OTHER_GATE);
      case NOT_PREPARED -> Optional.of(Outcome.NOT_ACCEPTED);
      case NOTHING_TO_SHOW -> {
        untried.removeAll(asked);
        yield Optional.empty();
      }
    };
  }

  /** Sends an earlier request again, byte for byte, so that the card repeats its reply. */
  private Optional<Outcome> resume(GateSession card, String nonce) throws IOException {
    Optional<OpenRequest> request = journal.request(nonce);
    if (request.isEmpty() || resumed) {
      return Optional.of(Outcome.NOT_ACCEPTED);
    }
    resumed = true;
    List<String> ids = List.of(request.get().candidates().split(" ", -1));
    List<Candidate> asked = ids.stream().flatMap(id -> rules.candidate(id).stream()).toList();
    if (asked.size() == ids.size()
        && card.enter(entry(request.get(), asked), false) instanceof GateSession.Shown shown) {
      return settle(card, request.get(), asked, shown);
    }
    return Optional.of(Outcome.NOT_ACCEPTED);
  }

  private Optional<Outcome> settle(
      GateSession card, OpenRequest request, List<Candidate> asked, GateSession.Shown shown)
      throws IOException {
    if (request.stage() == Stage.OPENED) {
      acknowledge(card, true);
      return Optional.of(Outcome.PASSED_BACK);
    }
    Candidate candidate = asked.get(shown.candidate());
    Outcome outcome = rules.judge(candidate, shown, Instant.ofEpochSecond(request.time()));
    if (outcome.opens()) {
      if (request.stage() == Stage.ASKED) {
        journal.admit(
            request,
            now,
            outcome,
            held,
            candidate.isPass() ? "" : AdmissionRules.token(candidate, shown));
      }
      open.run();
      journal.advance(request, Stage.OPENED);
      acknowledge(card, true);
      return Optional.of(outcome);
    }
    if (outcome == Outcome.BLOCKED) {
      acknowledge(card, false);
      return Optional.of(outcome);
    }
    card.acknowledge(false);
    refusal = outcome;
    untried.removeAll(asked.subList(0, shown.candidate() + 1));
    return Optional.empty();
  }

  /** For a decision that stands whether or not the card hears of it. */
  private static void acknowledge(GateSession card, boolean admitted) {
    try {
      card.acknowledge(admitted);
    } catch (IOException | RefusedException ignored) {
      // The card keeps the entry unfinished, and the journal knows how it ended.
    }
  }

  private GateSession.Entry entry(OpenRequest request, List<Candidate> asked) {
    return new GateSession.Entry(
        Secrets.bytes(request.nonce()),
        wireNumber(gateName),
        wireNumber(rules.station().id()),
        request.time(),
        asked.stream().map(Candidate::request).toList());
  }

  /** The card compares 32-bit numbers; a digest needs no registry that could get out of step. */
  private static long wireNumber(String name) {
    return Secrets.shortDigest(name) >>> Integer.SIZE;
  }
}
