/**
 * The terminal service. Start with {@link org.veilcard.card.Card}, which works alike over a reader
 * and a simulated card.
 */
package org.veilcard.card;
