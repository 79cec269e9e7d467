/** Simulated Java Cards with any applet, or with one that has not claimed its memory yet. */
package org.veilcard.simulator.javacard;
