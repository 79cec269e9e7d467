package org.veilcard.ticketing.fares;

import static java.util.stream.Collectors.joining;

import java.util.Collection;

/** Names things in a message, without letting a large network fill the screen. */
public final class Listing {
  private static final int MAX_NAMED = 12;

  private Listing() {}

  public static String ofFirstFew(Collection<String> names) {
    String more = names.size() > MAX_NAMED ? " and " + (names.size() - MAX_NAMED) + " more" : "";
    return names.stream().limit(MAX_NAMED).collect(joining(", ")) + more;
  }

  public static String ofStations(Collection<Station> stations) {
    return ofFirstFew(stations.stream().map(Station::label).toList());
  }
}
