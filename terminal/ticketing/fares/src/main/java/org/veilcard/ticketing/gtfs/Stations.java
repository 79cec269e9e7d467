package org.veilcard.ticketing.gtfs;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.veilcard.csv.CsvRow;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Station;

/** Folds a feed's stops into stations: platforms and entrances belong to their parent. */
final class Stations {
  private static final String ONLY_ZONE = "1";

  private final List<Station> all = new ArrayList<>();
  private final Set<String> zones = new HashSet<>();

  /**
   * @param zonesOf the zones or areas of a row of stops.txt
   */
  Stations(Feed feed, Function<CsvRow, List<String>> zonesOf) {
    Map<String, CsvRow> stops = new LinkedHashMap<>();
    for (CsvRow stop : feed.rows("stops.txt", "stop_id")) {
      if (stops.putIfAbsent(stop.required("stop_id"), stop) != null) {
        feed.notes().add("Stops listed twice, of which the first counts", stop.text("stop_id"));
      }
    }
    Map<CsvRow, List<String>> stations = new LinkedHashMap<>();
    for (CsvRow stop : stops.values()) {
      if (stop.integerOr("location_type", 0) <= 1) {
        CsvRow station = stops.getOrDefault(stop.text("parent_station"), stop);
        if (stop.has("parent_station") && station.equals(stop)) {
          feed.notes()
              .add("Taken for stations, as their parent is not in stops.txt", stop.text("stop_id"));
        }
        List<String> own = zonesOf.apply(stop).stream().map(Stations::zoneName).toList();
        stations.computeIfAbsent(station, key -> new ArrayList<>()).addAll(own);
        zones.addAll(own);
      }
    }
    if (stations.isEmpty()) {
      throw new PilotException("stops.txt has no stops or stations.");
    }
    stations.forEach(
        (stop, own) -> {
          String id = stop.text("stop_id");
          if (!stop.has("stop_name")) {
            feed.notes().add("Stations without a name; remove any that is none", id);
          }
          if (own.isEmpty() && !zones.isEmpty()) {
            feed.notes().add("Stations in no zone, where only tickets for all zones are valid", id);
          }
          all.add(
              new Station(
                  id, stop.textOr("stop_name", id), zones.isEmpty() ? List.of(ONLY_ZONE) : own));
        });
  }

  /** Avoids the two spellings that mean something else in the products file. */
  private static String zoneName(String id) {
    return id.equalsIgnoreCase("all") ? "zone " + id : id.replace('|', '/');
  }

  List<Station> all() {
    return all;
  }

  /** The area of these zones, if a station lies in it. No zones, or an empty name, mean all. */
  Optional<Area> area(Collection<String> ids) {
    if (ids.isEmpty() || ids.contains("") || zones.isEmpty()) {
      return Optional.of(Area.EVERYWHERE);
    }
    Area area = new Area(ids.stream().map(Stations::zoneName).filter(zones::contains).toList());
    if (area.zones().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(all.stream().allMatch(area::covers) ? Area.EVERYWHERE : area);
  }
}
