/**
 * The pairing-friendly curve BLS12-381, as immutable values over the native library blst. It serves
 * the project's schemes and mechanisms, and is not part of the documented API.
 */
package org.veilcard.credentials.bbs.curve;
