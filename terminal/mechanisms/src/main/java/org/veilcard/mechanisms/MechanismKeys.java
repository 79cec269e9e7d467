package org.veilcard.mechanisms;

/** An issuer's serialised keys. Holders and verifiers get only the public one. */
public record MechanismKeys(byte[] secretKey, byte[] publicKey) {}
