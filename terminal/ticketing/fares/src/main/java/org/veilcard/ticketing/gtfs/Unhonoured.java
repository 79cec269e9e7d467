package org.veilcard.ticketing.gtfs;

import org.veilcard.ticketing.fares.TransferRule;

/** The fare rules that a gate cannot honour: it sees one entry, and can link it to no other. */
final class Unhonoured {
  static final String ROUTES =
      "Not honoured: limits to a route or network, as a gate knows only its station";
  static final String DESTINATIONS =
      "Not honoured: prices by destination or by zones crossed, as only the entry is checked";
  static final String TIMES = "Not honoured: prices by time of day";
  static final String NO_STATION = "Left out, as they are valid at no station";

  static final String PAID_TRANSFERS =
      "Not honoured: transfers that have a price; each such entry takes a ride";
  static final String ENDLESS_TRANSFERS =
      "Not honoured: transfers without a time limit; give them one in transfers.csv";
  static final String MANY_TRANSFERS =
      "Not honoured: more than " + TransferRule.MOST_ON_A_CARD + " transfers after one ride";
  static final String LONG_TRANSFERS = "Not honoured: time for transfers beyond 24 hours";
  static final String TRANSFERS_BY_ARRIVAL =
      "Not honoured: time for transfers that is counted from or to an arrival; it runs from entry to entry";
  static final String SEVERAL_TRANSFERS =
      "Not honoured: different transfer rules for one ride; the one for the most stations counts";
  static final String TRANSFERS_BY_PRODUCT =
      "Not honoured: transfers that only some rides for the same zones give; what all give counts";
  static final String JOINED_LEGS =
      "Not honoured: legs that are joined into one; each entry is judged by itself";

  private Unhonoured() {}
}
