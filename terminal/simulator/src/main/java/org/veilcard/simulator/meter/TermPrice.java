package org.veilcard.simulator.meter;

/**
 * What one unit of a term costs on a chip.
 *
 * @param guessed whether the price rests on no measurement of this chip
 */
public record TermPrice(double ms, boolean guessed) {}
