package org.veilcard.bench.flows;

import org.veilcard.credentials.Scheme;

/**
 * One whole flow, by party.
 *
 * @param flow {@code issue} or {@code present}
 * @param serverMs the issuer's or the verifier's CPU time, measured
 * @param walletMs the CPU time of the wallet's computer, measured
 * @param cardMs the card and its link, modelled, with SELECT and the PIN
 * @param slowCardMs the same at the slow end of the chip's range
 * @param payloadBytes the link that the wallet opens, and every body or message in both directions
 */
public record FlowTime(
    Scheme scheme,
    String flow,
    int attributes,
    int disclosed,
    double serverMs,
    double walletMs,
    double cardMs,
    double slowCardMs,
    long payloadBytes) {}
