package org.veilcard.ticketing.gate;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.veilcard.card.EntryOutcome;
import org.veilcard.card.EntryReply;
import org.veilcard.card.EntryReply.ShownCandidate;
import org.veilcard.card.EntryRequest;
import org.veilcard.card.GateSession;
import org.veilcard.card.Transport;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.gate.AdmissionRules.Candidate;
import org.veilcard.ticketing.sync.Outcome;

/**
 * Checks tickets on board, from a gate's folder and by the rules of that gate's station. It takes
 * nothing from a card, and keeps no record.
 */
public final class TicketInspector {
  public static final Duration USUAL_JOURNEY = Duration.ofHours(2);

  private static final Duration LONGEST_JOURNEY = Duration.ofDays(1);
  private static final int NONCE_BYTES = 16;

  /** What an inspection finds. */
  public enum InspectionResult {
    VALID_PASS("valid pass"),
    RECENT_ENTRY("recent entry"),
    NO_VALID_TICKET("no valid pass and no recent entry"),
    BLOCKED("reported lost");

    private final String message;

    InspectionResult(String message) {
      this.message = message;
    }

    public boolean isValid() {
      return this == VALID_PASS || this == RECENT_ENTRY;
    }

    /** What the inspector's reader says. */
    public String message() {
      return message;
    }
  }

  private final String name;
  private final AdmissionRules rules;
  private final InstantSource clock;
  private final Duration journey;

  /**
   * Works with what the folder knew at its last sync.
   *
   * @param journey for how long an entry counts as recent
   */
  public TicketInspector(GateFolder folder, InstantSource clock, Duration journey) {
    if (journey.toMinutes() < 1 || journey.compareTo(LONGEST_JOURNEY) > 0) {
      throw new PilotException(
          "An entry counts as recent for 1 to " + LONGEST_JOURNEY.toMinutes() + " minutes.");
    }
    name = folder.identity().name();
    rules = new AdmissionRules(folder.briefing(), folder.inspectorScratch());
    this.clock = clock;
    this.journey = journey;
  }

  /** Looks for a pass first, as that costs the card none of its questions. */
  public InspectionResult inspect(Transport transport) throws IOException {
    Instant now = clock.instant();
    GateSession card = GateSession.open(transport, rules.keys());
    List<Candidate> passes = rules.candidates(now).stream().filter(Candidate::isPass).toList();
    while (!passes.isEmpty()) {
      List<Candidate> asked = passes.stream().limit(EntryRequest.roomForCandidates(0)).toList();
      EntryReply reply =
          card.inspect(rules.request(Secrets.random(NONCE_BYTES), name, now, List.of(), asked));
      if (rules.isReportedLost(reply)) {
        return InspectionResult.BLOCKED;
      }
      int tried = asked.size();
      if (reply.shown().isPresent()) {
        ShownCandidate shown = reply.shown().get();
        if (rules.judge(asked.get(shown.index()), shown.proof(), now).outcome() == Outcome.PASS) {
          return InspectionResult.VALID_PASS;
        }
        tried = shown.index() + 1;
      }
      passes = passes.subList(tried, passes.size());
    }
    EntryReply reply = card.enteredAfter(now.minus(journey).getEpochSecond() - 1);
    if (rules.isReportedLost(reply)) {
      return InspectionResult.BLOCKED;
    }
    return reply.outcome() == EntryOutcome.YES
        ? InspectionResult.RECENT_ENTRY
        : InspectionResult.NO_VALID_TICKET;
  }
}
