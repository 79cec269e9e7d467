/** Measures the selective-disclosure mechanisms side by side, and reports on them. */
package org.veilcard.bench.compare;
