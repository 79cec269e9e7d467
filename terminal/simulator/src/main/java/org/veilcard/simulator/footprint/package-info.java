/** How much of a chip each profile takes. */
package org.veilcard.simulator.footprint;
