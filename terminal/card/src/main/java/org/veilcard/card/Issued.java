package org.veilcard.card;

import java.util.Optional;
import org.veilcard.credentials.Disclosure;

/**
 * The outcome of issuing an {@link Offer}.
 *
 * @param shown what the card proved first, if the offer built on a showing
 * @param reference the name by which the issuer can revoke the credential, if it is revocable
 */
public record Issued(
    Optional<Disclosure> shown, Optional<String> reference, Transcript transcript) {}
