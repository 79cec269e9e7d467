/**
 * An issuer and a verifier for wallets elsewhere, as a library. Start with {@link
 * org.veilcard.server.CredentialService}.
 */
package org.veilcard.server;
