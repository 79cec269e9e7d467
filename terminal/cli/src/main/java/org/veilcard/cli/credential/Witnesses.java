package org.veilcard.cli.credential;

import java.io.IOException;
import org.veilcard.cli.common.Text;
import org.veilcard.cli.common.Visit;
import org.veilcard.credentials.CredentialClause;
import org.veilcard.credentials.Request;

/** Brings a card's witnesses up to date before a showing that needs them. */
final class Witnesses {
  private Witnesses() {}

  /** The card has the user PIN by now, as the showing needs it too. */
  static void update(Visit visit, Request request) throws IOException {
    for (CredentialClause part : request.clauses().parts()) {
      int steps = part.unrevoked() ? visit.card().updateWitness(part.issuer()).value() : 0;
      if (steps > 0) {
        visit
            .io()
            .note(
                "Updated the card's witness of '%s' by %s. The card time leaves that out."
                    .formatted(part.name(), Text.count(steps, "revocation")));
      }
    }
  }
}
