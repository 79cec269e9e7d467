package org.veilcard.card;

import java.time.Duration;

/** How far a long operation has come, with the time left at its pace so far. */
public record CardProgress(int done, int total, Duration timeLeft) {}
