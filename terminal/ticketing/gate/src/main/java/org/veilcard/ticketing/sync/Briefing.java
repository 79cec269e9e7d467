package org.veilcard.ticketing.sync;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.fares.TransferRule;

/**
 * All that a gate needs to decide alone.
 *
 * @param passAreas the areas whose passes are valid at the station
 * @param rideAreas the areas whose rides are, in the order in which to ask for them
 * @param transfers the rules that make an entry at the station free
 * @param seasons oldest first
 * @param lostCodes the loss codes that riders have reported
 */
public record Briefing(
    Station station,
    ZoneId timeZone,
    List<Area> passAreas,
    List<Area> rideAreas,
    List<TransferRule> transfers,
    List<SeasonKeys> seasons,
    KeyFiles gateKeys,
    List<String> lostCodes) {
  public static final String PATH = "/gate/1/briefing";

  /**
   * Reads a briefing, which messages call {@code source}. One of version 0.1.0 has no transfers.
   */
  public static Briefing decode(String source, byte[] json) {
    return PilotFiles.decode(source, json, Briefing.class, Map.of("transfers", List.of()));
  }

  public Briefing withLostCodes(List<String> codes) {
    return new Briefing(
        station, timeZone, passAreas, rideAreas, transfers, seasons, gateKeys, codes);
  }

  /** A season, and the public halves of its issuer folders. */
  public record SeasonKeys(Season season, KeyFiles pass, KeyFiles rides) {}
}
