package org.veilcard.card;

/** What an operation brought, and the APDUs that it took. */
public record Result<T>(T value, Transcript transcript) {}
