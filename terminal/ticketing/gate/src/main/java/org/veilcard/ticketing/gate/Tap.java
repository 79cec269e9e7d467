package org.veilcard.ticketing.gate;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.veilcard.card.CardFaultException;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.EntryOutcome;
import org.veilcard.card.EntryReply;
import org.veilcard.card.EntryReply.Readiness;
import org.veilcard.card.EntryReply.ShownCandidate;
import org.veilcard.card.EntryRequest;
import org.veilcard.card.EntryRequest.TransferTerm;
import org.veilcard.card.GateSession;
import org.veilcard.card.Transport;
import org.veilcard.credentials.RefusedException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.gate.AdmissionRules.Candidate;
import org.veilcard.ticketing.gate.AdmissionRules.Judgement;
import org.veilcard.ticketing.gate.Journal.OpenRequest;
import org.veilcard.ticketing.gate.Journal.Stage;
import org.veilcard.ticketing.sync.Outcome;

/**
 * One card's stay at a gate. A request's nonce is on disk before it is sent, and a tap before the
 * gate opens. So wherever the card or the gate stops, the next tap finds out how far this one came.
 *
 * <p>The entry is acknowledged before the gate opens, while the rider still holds the card there.
 */
final class Tap {
  /** With the ENTER before them, these are all the questions that a card answers. */
  private static final int MAX_RETRY_QUESTIONS = 4;

  private final String gateName;
  private final AdmissionRules rules;
  private final Journal journal;
  private final Instant now;
  private final Runnable open;
  private final Runnable askToHold;
  private final String nonce;
  private final List<Candidate> untried;

  /** The requests to which no card can come back: this tap's own, unless it may have been heard. */
  private final Set<String> ended = new HashSet<>();

  /** What to say if no other candidate helps. */
  private Outcome refusal = Outcome.NO_RIDES_LEFT;

  private List<TransferTerm> transfers;
  private boolean held;
  private boolean retried;
  private Optional<Readiness> readiness = Optional.empty();
  private Optional<GateSession> toRefill = Optional.empty();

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
    transfers = rules.transfers(now);
    nonce = journal.takeNonce(now);
    ended.add(nonce);
  }

  TapResult run(Transport transport) {
    Outcome outcome;
    try {
      outcome = tryAll(GateSession.open(transport, rules.keys()));
    } catch (RefusedException e) {
      // A false proof must not leave a request on which its card could be admitted without one.
      ended.add(nonce);
      outcome = isOutdated(e) ? Outcome.OUTDATED_CARD : Outcome.NOT_ACCEPTED;
    } catch (CardFaultException e) {
      outcome = Outcome.NOT_ACCEPTED;
    } catch (IOException e) {
      outcome = Outcome.TORN;
    }
    journal.finish(now, outcome, held, ended);
    toRefill.ifPresent(card -> whileCardStays(card::refill));
    return new TapResult(outcome, readiness);
  }

  private static boolean isOutdated(RefusedException e) {
    return e instanceof CardRefusedException refused
        && refused.reason() == CardRefusedException.Reason.OUTDATED_CARD;
  }

  private Outcome tryAll(GateSession card) throws IOException {
    if (untried.isEmpty()) {
      return Outcome.EXPIRED;
    }
    while (!untried.isEmpty()) {
      int room = EntryRequest.roomForCandidates(transfers.size());
      Optional<Outcome> outcome = ask(card, untried.stream().limit(room).toList());
      if (outcome.isPresent()) {
        return outcome.get();
      }
      // The card has forgotten its last entry by now.
      transfers = List.of();
    }
    return refusal;
  }

  /** Like the methods below, returns nothing if other candidates are still worth asking for. */
  private Optional<Outcome> ask(GateSession card, List<Candidate> asked) throws IOException {
    EntryRequest request = rules.request(nonce, gateName, now, transfers, asked);
    ended.remove(nonce);
    EntryReply reply = card.enter(request, false);
    if (reply.outcome() == EntryOutcome.NOT_PREPARED) {
      held = true;
      askToHold.run();
      reply = card.enter(request, true);
    }
    if (reply.shown().isPresent()) {
      return settle(card, reply, reply.shown().get(), asked);
    }
    if (reply.outcome() == EntryOutcome.TRANSFER) {
      return Optional.of(admit(card, reply, nonce, new Judgement(Outcome.TRANSFER, "")));
    }
    ended.add(nonce);
    return switch (reply.outcome()) {
      case UNFINISHED -> retry(card, Set.of(Stage.values()));
      case PASSED_BACK -> retry(card, Set.of(Stage.ADMITTED));
      case UNFINISHED_ELSEWHERE -> Optional.of(Outcome.OTHER_GATE);
      case NOTHING_TO_SHOW -> {
        untried.removeAll(asked);
        yield Optional.empty();
      }
      default -> Optional.of(Outcome.NOT_ACCEPTED);
    };
  }

  private Optional<Outcome> settle(
      GateSession card, EntryReply reply, ShownCandidate shown, List<Candidate> asked)
      throws IOException {
    Judgement judgement = rules.judge(asked.get(shown.index()), shown.proof(), now);
    if (judgement.outcome().opens() || rules.isReportedLost(reply)) {
      Outcome outcome = admit(card, reply, nonce, judgement);
      if (outcome.opens()) {
        readiness = Optional.of(shown.readiness());
        toRefill = Optional.of(card);
      }
      return Optional.of(outcome);
    }
    card.acknowledge(false);
    ended.add(nonce);
    refusal = judgement.outcome();
    untried.removeAll(asked.subList(0, shown.index() + 1));
    return Optional.empty();
  }

  /** Finds out whether the card's recent entry answered a request that is still open here. */
  private Optional<Outcome> retry(GateSession card, Set<Stage> stages) throws IOException {
    if (retried) {
      return Optional.of(Outcome.NOT_ACCEPTED);
    }
    retried = true;
    List<OpenRequest> requests =
        journal.openRequests().stream()
            .filter(request -> stages.contains(request.stage()))
            .limit(MAX_RETRY_QUESTIONS)
            .toList();
    for (OpenRequest request : requests) {
      EntryReply reply = card.retry(Secrets.bytes(request.nonce()));
      if (reply.outcome() != EntryOutcome.NO) {
        return resume(card, reply, request);
      }
    }
    return Optional.of(Outcome.PASSED_BACK);
  }

  private Optional<Outcome> resume(GateSession card, EntryReply reply, OpenRequest request)
      throws IOException {
    Outcome fare =
        switch (reply.outcome()) {
          case TOKEN_SPENT -> Outcome.RIDE;
          case TRANSFER -> Outcome.TRANSFER;
          default -> Outcome.PASS;
        };
    if (request.stage() == Stage.OPENED) {
      if (whileCardStays(() -> card.acknowledge(true))) {
        ended.add(request.nonce());
      }
      return Optional.of(Outcome.PASSED_BACK);
    }
    if (request.stage() == Stage.ADMITTED) {
      return Optional.of(letThrough(card, request.nonce(), fare));
    }
    if (fare == Outcome.TRANSFER && rules.transfers(now).isEmpty()) {
      return Optional.of(Outcome.NOT_ACCEPTED);
    }
    if (fare == Outcome.PASS) {
      // Nobody has seen that the pass is valid, and showing it again costs nothing.
      card.acknowledge(false);
      ended.add(request.nonce());
      return Optional.empty();
    }
    return Optional.of(admit(card, reply, request.nonce(), new Judgement(fare, "")));
  }

  /** Journals the entry and opens, unless the card was reported lost. */
  private Outcome admit(GateSession card, EntryReply reply, String request, Judgement judgement) {
    if (rules.isReportedLost(reply)) {
      whileCardStays(() -> card.acknowledge(false));
      ended.add(request);
      return Outcome.BLOCKED;
    }
    journal.admit(request, now, judgement.outcome(), held, judgement.token());
    return letThrough(card, request, judgement.outcome());
  }

  private Outcome letThrough(GateSession card, String request, Outcome outcome) {
    boolean heard = whileCardStays(() -> card.acknowledge(true));
    open.run();
    if (heard) {
      ended.add(request);
    } else {
      journal.markOpened(request);
    }
    return outcome;
  }

  private interface CardStep {
    void run() throws IOException;
  }

  /** For what follows a decision, which stands whether or not the card hears of it. */
  private static boolean whileCardStays(CardStep step) {
    try {
      step.run();
      return true;
    } catch (IOException | RefusedException left) {
      // The card is as a power cut leaves it, and the journal knows how the tap ended.
      return false;
    }
  }
}
