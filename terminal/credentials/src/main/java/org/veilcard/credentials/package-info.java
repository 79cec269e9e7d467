/**
 * Issuers, verifiers and credential types. Start with {@link org.veilcard.credentials.Issuer} and
 * {@link org.veilcard.credentials.Verifier}. Every class here is safe to share between threads.
 */
package org.veilcard.credentials;
