package org.veilcard.ticketing.gtfs;

import java.util.List;

/** What either version of GTFS fares says, before it is decided who may buy what. */
record FeedFares(FeedStations stations, List<FeedFare> fares) {}
