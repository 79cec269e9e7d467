package org.veilcard.card.sdjwt;

import org.veilcard.credentials.sdjwt.Es256Key;

/**
 * A holder's key that the card has made, and that has no credential yet.
 *
 * @param handle what the card needs to find the key again
 * @param proof the JWT that shows an issuer that the card has it
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier of wire bytes; nothing compares two.
public record CardKey(byte[] handle, Es256Key key, String proof) {}
