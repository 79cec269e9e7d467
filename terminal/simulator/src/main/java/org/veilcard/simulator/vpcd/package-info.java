/** Puts a simulated card into a virtual PC/SC reader. */
package org.veilcard.simulator.vpcd;
