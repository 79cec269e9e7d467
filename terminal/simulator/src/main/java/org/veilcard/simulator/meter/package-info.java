/** Modelled time: counts of a card's work, priced with a chip's list. */
package org.veilcard.simulator.meter;
