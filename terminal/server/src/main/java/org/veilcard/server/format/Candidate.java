package org.veilcard.server.format;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.veilcard.card.Card;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.CredentialClause;
import org.veilcard.credentials.Request;

/**
 * A presentation that the card could make, for its holder to agree to.
 *
 * @param lines all that it would tell the verifier, for people
 */
public record Candidate(List<String> lines, Maker maker) {
  /** Has the card make the presentation. */
  @FunctionalInterface
  public interface Maker {
    JsonNode make(Binding binding) throws IOException;
  }

  /**
   * Explains a request, if the card holds all its credentials. Values are read from the card, so
   * that a verifier cannot hide what it gets behind a harmless name.
   */
  public static Optional<Candidate> of(Request request, Holdings wallet, Maker maker)
      throws IOException {
    return explain(request, wallet.card(), wallet.credentials())
        .map(lines -> new Candidate(lines, maker));
  }

  /** Returns only the lines of {@link #of}. */
  public static Optional<List<String>> explain(
      Request request, Card card, List<StoredCredential> credentials) throws IOException {
    List<String> lines = new ArrayList<>();
    for (CredentialClause part : request.clauses().parts()) {
      Optional<StoredCredential> held =
          credentials.stream()
              .filter(each -> each.typeId().equals(part.issuer().typeId()))
              // A document's claims do not lie in its attributes, so only its own format explains
              // it.
              .filter(each -> !each.scheme().has(Capability.DOCUMENTS))
              .filter(each -> each.tokens() > 0 || !each.scheme().has(Capability.TOKENS))
              .findFirst();
      if (held.isEmpty()) {
        return Optional.empty();
      }
      lines.add("that you hold the credential '" + held.get().name() + "'");
      List<Map.Entry<String, Object>> values =
          List.copyOf(card.values(held.get()).value().entrySet());
      part.disclosed().stream()
          .map(index -> values.get(index - 1))
          .forEach(value -> lines.add(value.getKey() + " = " + value.getValue()));
    }
    request.clauses().claims().forEach(claim -> lines.add("that " + claim));
    return Optional.of(lines);
  }
}
