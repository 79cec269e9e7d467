package org.veilcard.card;

import java.util.Set;
import org.veilcard.credentials.Scheme;

/** The schemes that pass the card's self-test, and the routes that they pass on. */
public record SelfTest(Set<Scheme> schemes, Set<CardInfo.Route> routes) {}
