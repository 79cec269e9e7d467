package org.veilcard.ticketing.gate;

import java.util.Optional;
import org.veilcard.card.EntryReply.Readiness;
import org.veilcard.ticketing.sync.Outcome;

/**
 * How a tap ended.
 *
 * @param readiness of the showing on which the gate opened, if it opened on one; no journal has it
 */
public record TapResult(Outcome outcome, Optional<Readiness> readiness) {}
