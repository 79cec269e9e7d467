package org.veilcard.server.format;

/**
 * What ties a presentation to one verifier and one moment.
 *
 * @param audience the verifier's whole {@code client_id}
 */
public record Binding(String audience, String nonce) {}
