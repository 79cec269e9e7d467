/**
 * An applet of its own that repeats one operation of the price list at a time, so that a terminal
 * can time it. It holds no secret, and the firewall keeps it from Veilcard's.
 */
package org.veilcard.calibration;
