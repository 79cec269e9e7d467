/**
 * The simulated MULTOS card: the card's C sources and the platform's stand-in, compiled on first
 * use and run as a child process for which this package does the mathematics.
 */
package org.veilcard.simulator.internal.multos;
