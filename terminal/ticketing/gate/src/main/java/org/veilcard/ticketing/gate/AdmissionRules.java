package org.veilcard.ticketing.gate;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilcard.card.EntryReply;
import org.veilcard.card.EntryRequest;
import org.veilcard.card.EntryRequest.TransferTerm;
import org.veilcard.card.GateKeys;
import org.veilcard.card.LossCode;
import org.veilcard.card.LostCards;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Verifier;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.PassTerms;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.fares.TransferRule;
import org.veilcard.ticketing.sync.Briefing;
import org.veilcard.ticketing.sync.Outcome;

/** A briefing made ready for use: what to ask a card for, and how to judge what it shows. */
final class AdmissionRules {
  private static final int TOKEN_HEX_DIGITS = 32;

  /** A credential to ask for. */
  record Candidate(Request request, Season season, boolean isPass) {}

  /**
   * What a ticket is worth here.
   *
   * @param token the least that tells a second use of a ride: half of its token's identifier
   */
  record Judgement(Outcome outcome, String token) {}

  private record FreeEntry(Request ride, Season season, TransferRule rule) {}

  private final Briefing briefing;
  private final GateKeys keys;
  private final LostCards lostCards;
  private final Set<String> passAreas;
  private final List<Candidate> candidates = new ArrayList<>();
  private final List<FreeEntry> freeEntries = new ArrayList<>();

  AdmissionRules(Briefing briefing, Path scratch) {
    this.briefing = briefing;
    keys = briefing.gateKeys().read(scratch, GateKeys::read);
    lostCards = new LostCards(briefing.lostCodes().stream().map(LossCode::parse).toList());
    passAreas = briefing.passAreas().stream().map(Area::label).collect(Collectors.toSet());
    // Passes come first, newest first, so that no holder of one loses a ride. Old rides go first.
    for (Briefing.SeasonKeys each : briefing.seasons()) {
      Season season = each.season();
      Request pass = Season.passRequest(each.pass().read(scratch, PublicIssuer::open));
      candidates.add(0, new Candidate(pass, season, true));
      PublicIssuer rides = each.rides().read(scratch, PublicIssuer::open);
      for (Area area : briefing.rideAreas()) {
        candidates.add(new Candidate(rideRequest(rides, season, area), season, false));
      }
      for (TransferRule rule : briefing.transfers()) {
        freeEntries.add(0, new FreeEntry(rideRequest(rides, season, rule.ride()), season, rule));
      }
    }
  }

  private static Request rideRequest(PublicIssuer rides, Season season, Area area) {
    return Season.rideRequest(rides.derive(season.rideType(area)));
  }

  Station station() {
    return briefing.station();
  }

  GateKeys keys() {
    return keys;
  }

  List<Candidate> candidates(Instant time) {
    return candidates.stream().filter(candidate -> candidate.season().isLive(day(time))).toList();
  }

  /** The paid entries that make one at this time free, those of the newest season first. */
  List<TransferTerm> transfers(Instant time) {
    return freeEntries.stream()
        .filter(free -> free.season().isLive(day(time)))
        .limit(EntryRequest.MAX_TRANSFER_TERMS)
        .map(
            free ->
                new TransferTerm(
                    free.ride(),
                    // The last second of the rule's time still counts.
                    time.minus(Duration.ofMinutes(free.rule().minutes())).getEpochSecond() - 1,
                    Math.min(free.rule().count(), TransferTerm.MAX_COUNT)))
        .toList();
  }

  /** A request in the name of a gate of this station. */
  EntryRequest request(
      String nonce, String gate, Instant time, List<TransferTerm> terms, List<Candidate> asked) {
    return new EntryRequest(
        Secrets.bytes(nonce),
        wireNumber(gate),
        wireNumber(station().id()),
        time.getEpochSecond(),
        terms,
        asked.stream().map(Candidate::request).toList());
  }

  boolean isReportedLost(EntryReply reply) {
    return lostCards.include(reply);
  }

  /**
   * Judges a showing. The proof was read against the gate's own nonce, which makes it fresh.
   *
   * @throws RefusedException if the proof is false
   */
  Judgement judge(Candidate candidate, Proof proof, Instant time) {
    Disclosure ticket = Verifier.verifySaved(candidate.request(), proof);
    return candidate.isPass()
        ? new Judgement(judgePass(ticket, day(time)), "")
        : new Judgement(
            Outcome.RIDE, ticket.tokenId().orElseThrow().substring(0, TOKEN_HEX_DIGITS));
  }

  private Outcome judgePass(Disclosure shown, LocalDate day) {
    PassTerms pass = PassTerms.of(shown);
    if (pass.expiry().isBefore(day)) {
      return Outcome.EXPIRED;
    }
    if (!pass.hasBegun(day)) {
      return Outcome.NOT_YET_VALID;
    }
    return passAreas.contains(pass.label()) ? Outcome.PASS : Outcome.WRONG_ZONE;
  }

  private LocalDate day(Instant time) {
    return LocalDate.ofInstant(time, briefing.timeZone());
  }

  /** The card compares 32-bit numbers; a digest needs no registry that could get out of step. */
  private static long wireNumber(String name) {
    return Secrets.shortDigest(name) >>> Integer.SIZE;
  }
}
