package org.veilcard.card;

import java.security.SecureRandom;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.IssuanceTerms;

/**
 * One sale of tokens. The card counts what a credential's latest batch has brought, so issuing the
 * same batch again delivers only what is missing.
 */
public record Batch(long id, int tokens) {

  private static final SecureRandom RANDOM = new SecureRandom();

  /** Checks the number of tokens. */
  public Batch {
    if (tokens < 1 || tokens > IssuanceTerms.MAX_TOKENS) {
      throw new BadInputException(
          "A batch has 1 to " + IssuanceTerms.MAX_TOKENS + " tokens, not " + tokens + ".");
    }
  }

  /** A new batch with a random id. Keep it until the sale is complete. */
  public static Batch of(int tokens) {
    return new Batch(RANDOM.nextLong(), tokens);
  }
}
