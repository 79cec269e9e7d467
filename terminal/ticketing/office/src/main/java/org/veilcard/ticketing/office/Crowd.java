package org.veilcard.ticketing.office;

import java.time.LocalDate;
import org.veilcard.ticketing.fares.Area;

/**
 * All that a gate sees of a ticket, and so what its holder shares with the riders they hide among.
 *
 * @param dated whether a pass also shows its first day
 */
public record Crowd(boolean isPass, Area area, int season, LocalDate expiry, boolean dated) {}
