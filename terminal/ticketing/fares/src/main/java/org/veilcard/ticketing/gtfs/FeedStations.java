package org.veilcard.ticketing.gtfs;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.veilcard.csv.CsvRow;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Coverage;
import org.veilcard.ticketing.fares.LookAlikes;
import org.veilcard.ticketing.fares.Station;

/**
 * Folds a feed's stops into stations: platforms and entrances belong to their parent. Fare rules
 * are worked out on sets of stations, as positions in their list, and then written as zones.
 */
final class FeedStations {
  private static final String ONLY_ZONE = "1";
  private static final int STATION = 1;

  private final ImportNotes notes;
  private final List<Station> stations = new ArrayList<>();
  private final Map<String, String> zoneOfId = new HashMap<>();
  private final Map<String, BitSet> zones = new LinkedHashMap<>();
  private final Set<String> takenNames = new HashSet<>(Set.of("all"));
  private final Map<List<String>, String> madeUpZones = new HashMap<>();

  /**
   * @param zoneIds the zones or areas of a row of stops.txt
   */
  FeedStations(List<CsvRow> stops, Function<CsvRow, List<String>> zoneIds, ImportNotes notes) {
    this.notes = notes;
    platformsByStation(stops).forEach((stop, platforms) -> add(stop, platforms, zoneIds));
    if (stations.isEmpty()) {
      throw new PilotException("stops.txt has no stops or stations.");
    }
    if (!zones.isEmpty()) {
      stations.stream()
          .filter(station -> station.zones().isEmpty())
          .forEach(station -> notes.add("Stations that the feed puts in no zone", station.id()));
    }
  }

  private Map<CsvRow, List<CsvRow>> platformsByStation(List<CsvRow> rows) {
    Map<String, CsvRow> stops = new LinkedHashMap<>();
    for (CsvRow stop : rows) {
      if (stops.putIfAbsent(stop.required("stop_id"), stop) != null) {
        notes.add("Stops listed twice, of which the first counts", stop.text("stop_id"));
      }
    }
    FeedIds ids = new FeedIds(stops.keySet(), notes);
    Map<CsvRow, List<CsvRow>> platforms = new LinkedHashMap<>();
    for (CsvRow stop : stops.values()) {
      if (stop.integerOr("location_type", 0) > STATION) {
        continue;
      }
      CsvRow station = stops.getOrDefault(ids.match(stop.text("parent_station")), stop);
      List<CsvRow> own = platforms.computeIfAbsent(station, key -> new ArrayList<>());
      if (!station.equals(stop)) {
        own.add(stop);
      } else if (stop.has("parent_station")) {
        notes.add("Taken for stations, as their parent is not in stops.txt", stop.text("stop_id"));
      }
    }
    return platforms;
  }

  /** A platform lies in its station's zones, unless it has zones of its own. */
  private void add(CsvRow stop, List<CsvRow> platforms, Function<CsvRow, List<String>> zoneIds) {
    List<String> own = new ArrayList<>();
    platforms.forEach(platform -> own.addAll(zoneIds.apply(platform)));
    if (own.isEmpty()
        || stop.integerOr("location_type", 0) != STATION
        || platforms.stream().anyMatch(platform -> zoneIds.apply(platform).isEmpty())) {
      own.addAll(zoneIds.apply(stop));
    }
    String id = stop.text("stop_id");
    if (!stop.has("stop_name")) {
      notes.add("Stations without a name; remove any that is none", id);
    }
    List<String> names = own.stream().map(z -> zoneOfId.computeIfAbsent(z, this::name)).toList();
    names.forEach(zone -> zones.computeIfAbsent(zone, key -> new BitSet()).set(stations.size()));
    stations.add(new Station(id, stop.textOr("stop_name", id), names));
  }

  /** A name that means nothing else in the tariff's files, and looks like no other zone's. */
  private String name(String id) {
    String plain = id.replace('|', '/');
    String name = plain;
    for (int copy = 2; !takenNames.add(LookAlikes.key(name)); copy++) {
      name = plain + " (" + copy + ")";
    }
    if (!name.equals(id)) {
      notes.add("Zones renamed, as their names would be misread", id + " to " + name);
    }
    return name;
  }

  /** The feed's ids of the zones that have a station. */
  Set<String> zoneIds() {
    return zoneOfId.keySet();
  }

  BitSet everywhere() {
    BitSet all = new BitSet();
    all.set(0, stations.size());
    return all;
  }

  /** The stations in a zone, by the feed's id. A feed that puts no stop in a zone is one zone. */
  BitSet in(String zoneId) {
    if (zoneOfId.isEmpty()) {
      return everywhere();
    }
    return (BitSet) zones.getOrDefault(zoneOfId.getOrDefault(zoneId, ""), new BitSet()).clone();
  }

  /**
   * The area of just these stations, which are not none.
   *
   * @param zoneIds the zones to name, as far as all their stations are among them
   */
  Area area(BitSet wanted, Collection<String> zoneIds) {
    if (wanted.equals(everywhere())) {
      return Area.EVERYWHERE;
    }
    List<String> named = zoneIds.stream().filter(zoneOfId::containsKey).map(zoneOfId::get).toList();
    List<String> chosen = new ArrayList<>();
    BitSet left = (BitSet) wanted.clone();
    for (String zone : Stream.concat(named.stream(), zones.keySet().stream()).toList()) {
      BitSet members = zones.getOrDefault(zone, new BitSet());
      if (members.intersects(left) && Coverage.contains(wanted, members)) {
        chosen.add(zone);
        left.andNot(members);
      }
    }
    left.stream().forEach(station -> chosen.add(madeUpZone(stations.get(station).zones())));
    return new Area(chosen);
  }

  /**
   * A zone for the stations that lie in exactly these zones. A ticket is valid wherever one of its
   * zones is, so "in outer, but not also in city" needs a zone of its own.
   */
  private String madeUpZone(List<String> exactly) {
    return madeUpZones.computeIfAbsent(
        exactly,
        key -> {
          String name = name(key.isEmpty() ? "no zone" : String.join("+", key) + " only");
          notes.add("Zones added, for fares that are valid in a part of one", name);
          return name;
        });
  }

  /** The stations, with the zones that {@link #area} has made up so far. */
  List<Station> all() {
    return stations.stream()
        .map(
            station -> {
              List<String> own =
                  new ArrayList<>(zones.isEmpty() ? List.of(ONLY_ZONE) : station.zones());
              if (madeUpZones.containsKey(station.zones())) {
                own.add(madeUpZones.get(station.zones()));
              }
              return new Station(station.id(), station.name(), own);
            })
        .toList();
  }
}
