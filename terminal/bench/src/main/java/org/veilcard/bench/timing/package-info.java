/**
 * Times issuing and showing: under the meter with a {@link Model}, or on a card with a {@link
 * Trial}.
 */
package org.veilcard.bench.timing;
