/** What a simulated chip offers to the card around it, and to tests that look inside. */
package org.veilcard.simulator.spi;
