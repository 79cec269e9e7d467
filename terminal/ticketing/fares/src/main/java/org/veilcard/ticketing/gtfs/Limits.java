package org.veilcard.ticketing.gtfs;

/** The fare rules that a gate cannot honour: it sees one entry, and can link it to no other. */
final class Limits {
  static final String ROUTES =
      "Not honoured: limits to a route or network, as a gate knows only its station";
  static final String DESTINATIONS =
      "Not honoured: prices by destination or by zones crossed, as only the entry is checked";
  static final String TRANSFERS =
      "Not honoured: transfers, which would link two taps; each entry takes a ride";
  static final String TIMES = "Not honoured: prices by time of day";
  static final String NO_STATION = "Left out, as no station lies in their zones";

  private Limits() {}
}
