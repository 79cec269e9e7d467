package org.veilcard.credentials.internal.request;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.internal.revocation.Ledger;

/**
 * All that an issuer has settled for one credential.
 *
 * @param values one for each attribute, as a card takes it; empty for one that is carried over
 * @param basis what the card must prove first, which may be {@link Clauses#NONE}
 * @param carried the source of each carried attribute, by its index in the new credential
 * @param handle that of a revocable credential, which the issuer has recorded
 */
public record Terms(
    PublicIssuer issuer,
    List<byte[]> values,
    Clauses basis,
    SortedMap<Integer, Field> carried,
    Optional<Ledger.Entry> handle) {}
