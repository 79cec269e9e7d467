package org.veilcard.ticketing.fares;

import java.util.List;

/** A place with gates. It may lie in several zones, or in none. */
public record Station(String id, String name, List<String> zones) {
  public Station {
    zones = zones.stream().distinct().sorted().toList();
  }

  /** For messages: the id, and the name if it says more. */
  public String label() {
    return name.equals(id) ? id : id + " (" + name + ")";
  }
}
