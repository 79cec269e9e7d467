/** Simulated cards that run the real card code. Start at {@link SimulatedCard}. */
package org.veilcard.simulator;
