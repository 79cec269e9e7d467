/** The card driver for BBS. */
package org.veilcard.card.bbs;
