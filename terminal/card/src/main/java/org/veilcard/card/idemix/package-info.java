/** The card driver for Idemix. */
package org.veilcard.card.idemix;
