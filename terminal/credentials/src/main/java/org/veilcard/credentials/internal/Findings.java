package org.veilcard.credentials.internal;

import java.util.Map;
import java.util.Optional;
import org.veilcard.credentials.internal.request.Field;

/**
 * What a valid proof yields, in the card's encodings.
 *
 * @param values those that it discloses, as a card holds them
 * @param pseudonym the group element at its full width, if the request has a scope
 * @param commitments the group element for each committed attribute
 */
public record Findings(
    Map<Field, byte[]> values, Optional<byte[]> pseudonym, Map<Field, byte[]> commitments) {}
