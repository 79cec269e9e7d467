package org.veilcard.card;

/**
 * A card's memory, PIN counters and settings.
 *
 * @param ramBytes the RAM that the application claims
 * @param slots how many credentials the card can hold
 */
public record CardStatus(
    long poolBytes,
    long freeBytes,
    int ramBytes,
    int slots,
    int userTries,
    int adminTries,
    boolean logOn,
    boolean lossCodeSet) {}
