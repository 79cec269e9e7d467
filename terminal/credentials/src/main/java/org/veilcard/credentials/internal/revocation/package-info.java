/** An issuer's accumulator: the history that it publishes, and the handles that it keeps. */
package org.veilcard.credentials.internal.revocation;
