/** Secure messaging, and the keys that open a channel. */
package org.veilcard.card.channel;
