package org.veilcard.ticketing.web;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.office.Office;

/** Names for stations' ids. Reports need no tariff, so one that it lacks goes by its id. */
final class StationNames {
  private final Map<String, String> names;

  StationNames(Office office) {
    List<Station> stations =
        office
            .tariffs()
            .load()
            .inForce()
            .map(version -> version.tariff().stations())
            .orElse(List.of());
    names = stations.stream().collect(toMap(Station::id, Station::name));
  }

  String of(String id) {
    return names.getOrDefault(id, id);
  }
}
