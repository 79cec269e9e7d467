/**
 * The mechanisms that need only hashes and ECDSA on P-256. The issuer's signature also covers a key
 * of the holder's, which signs each presentation. Both are shown as they are, and link the holder.
 */
package org.veilcard.mechanisms.hash;
