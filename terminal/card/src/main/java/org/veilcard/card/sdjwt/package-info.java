/** The card driver for SD-JWT, with the commands of docs/protocol-sd-jwt.md. */
package org.veilcard.card.sdjwt;
