/** The card driver for U-Prove. */
package org.veilcard.card.uprove;
