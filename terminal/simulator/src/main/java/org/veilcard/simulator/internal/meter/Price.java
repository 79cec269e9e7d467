package org.veilcard.simulator.internal.meter;

/**
 * What one unit of a term costs on a chip.
 *
 * @param guessed whether the price rests on no measurement of this chip
 */
public record Price(double ms, boolean guessed) {}
