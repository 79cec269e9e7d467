/** Any other scheme or richer proof, as Veilcard's own messages. */
package org.veilcard.server.messages;
