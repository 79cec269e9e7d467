/** Simulated Java Cards with other applets than a profile's, and what the profiles take up. */
package org.veilcard.simulator.javacard;
