package org.veilcard.server.format;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.veilcard.card.Card;
import org.veilcard.card.StoredCredential;

/** What a wallet has at hand to answer a verifier. */
public interface Holdings {
  /** Returns the card, with the user PIN given. */
  Card card();

  /** Returns what the card holds. */
  List<StoredCredential> credentials();

  /** Has the holder pick one of several credentials that would all do. */
  Candidate choose(List<Candidate> fitting) throws IOException;

  /** Fetches the text at a URL of the party that asks, and refuses any other party's. */
  String fetch(String url) throws IOException;

  /** Returns where the answer would go. */
  URI verifier();
}
