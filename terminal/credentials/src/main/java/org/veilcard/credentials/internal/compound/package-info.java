/** The verifier's side of docs/protocol-compound.md, in its notation. */
package org.veilcard.credentials.internal.compound;
