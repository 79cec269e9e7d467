/** APDUs: commands, status words, fields and chaining. This layer knows no session. */
package org.veilcard.card.wire;
