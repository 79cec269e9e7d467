/** Idemix, with its compound proofs and revocation, in the notation of the protocol pages. */
package org.veilcard.credentials.idemix;
