package org.veilcard.ticketing.gate;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilcard.card.GateKeys;
import org.veilcard.card.GateSession.Shown;
import org.veilcard.card.LossCode;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Verifier;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.sync.Briefing;
import org.veilcard.ticketing.sync.Outcome;

/** A briefing made ready for use: what to ask a card for, and how to judge what it shows. */
final class AdmissionRules {
  private static final int TOKEN_HEX_DIGITS = 32;

  /** A credential to ask for. */
  record Candidate(Request request, Season season, boolean isPass) {
    String id() {
      return request.issuer().typeId();
    }
  }

  private final Briefing briefing;
  private final GateKeys keys;
  private final List<LossCode> lostCodes;
  private final Set<String> passAreas;
  private final List<Candidate> candidates = new ArrayList<>();

  AdmissionRules(Briefing briefing, Path scratch) {
    this.briefing = briefing;
    keys = briefing.gateKeys().read(scratch, GateKeys::read);
    lostCodes = briefing.lostCodes().stream().map(LossCode::parse).toList();
    passAreas = briefing.passAreas().stream().map(Area::label).collect(Collectors.toSet());
    // Passes come first, newest first, so that no holder of one loses a ride. Old rides go first.
    for (Briefing.SeasonKeys each : briefing.seasons()) {
      Season season = each.season();
      candidates.add(
          0,
          new Candidate(
              Season.passRequest(each.pass().read(scratch, PublicIssuer::open)), season, true));
      PublicIssuer rides = each.rides().read(scratch, PublicIssuer::open);
      for (Area area : briefing.rideAreas()) {
        candidates.add(
            new Candidate(Season.rideRequest(rides.derive(season.rideType(area))), season, false));
      }
    }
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

  Optional<Candidate> candidate(String id) {
    return candidates.stream().filter(candidate -> candidate.id().equals(id)).findFirst();
  }

  /**
   * Judges a showing. The proof was read against the gate's own nonce, which makes it fresh.
   *
   * @throws RefusedException if the proof is false
   */
  Outcome judge(Candidate candidate, Shown shown, Instant time) {
    Disclosure ticket = Verifier.verifySaved(candidate.request(), shown.answer().proof());
    if (lostCodes.stream().anyMatch(shown::isFrom)) {
      return Outcome.BLOCKED;
    }
    if (!candidate.isPass()) {
      return Outcome.RIDE;
    }
    if (ticket.date(Season.EXPIRY).isBefore(day(time))) {
      return Outcome.EXPIRED;
    }
    return passAreas.contains(ticket.text(Season.AREA)) ? Outcome.PASS : Outcome.WRONG_ZONE;
  }

  /** The least that tells a second use of a ride: half of its token's identifier. */
  static String token(Candidate ride, Shown shown) {
    return Verifier.verifySaved(ride.request(), shown.answer().proof())
        .tokenId()
        .orElseThrow()
        .substring(0, TOKEN_HEX_DIGITS);
  }

  private LocalDate day(Instant time) {
    return LocalDate.ofInstant(time, briefing.timeZone());
  }
}
