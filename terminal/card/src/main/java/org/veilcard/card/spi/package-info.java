/** What a scheme's card driver implements, and the session and commands that it works with. */
package org.veilcard.card.spi;
