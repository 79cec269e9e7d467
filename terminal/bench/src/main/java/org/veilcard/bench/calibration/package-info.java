/** Makes a price list from timings of one card. Start at {@link Calibration}. */
package org.veilcard.bench.calibration;
