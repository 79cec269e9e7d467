package org.veilcard.ticketing.fares;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Areas as sets of stations, in which two areas can be compared however they are spelt. */
public final class Coverage {
  private final List<Station> stations;
  private final Map<String, BitSet> byZone = new HashMap<>();

  public Coverage(List<Station> stations) {
    this.stations = stations;
    for (int i = 0; i < stations.size(); i++) {
      for (String zone : stations.get(i).zones()) {
        byZone.computeIfAbsent(zone, key -> new BitSet()).set(i);
      }
    }
  }

  /** The positions in the list of the stations that the area covers. The caller may change it. */
  public BitSet of(Area area) {
    BitSet covered = new BitSet();
    if (area.zones().isEmpty()) {
      covered.set(0, stations.size());
    }
    area.zones().forEach(zone -> covered.or(byZone.getOrDefault(zone, new BitSet())));
    return covered;
  }

  /** The stations at which one of the products is valid. */
  public BitSet ofAny(List<Product> products) {
    BitSet covered = new BitSet();
    products.stream().map(Product::area).distinct().forEach(area -> covered.or(of(area)));
    return covered;
  }

  /** The stations at which none of the products is valid. */
  public List<Station> outside(List<Product> products) {
    BitSet rest = ofAny(products);
    rest.flip(0, stations.size());
    return stations(rest);
  }

  public List<Station> stations(BitSet positions) {
    return positions.stream().mapToObj(stations::get).toList();
  }

  public static boolean contains(BitSet whole, BitSet part) {
    return part.stream().allMatch(whole::get);
  }
}
