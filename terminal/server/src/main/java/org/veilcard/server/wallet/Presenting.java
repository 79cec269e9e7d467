package org.veilcard.server.wallet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.veilcard.card.Card;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;
import org.veilcard.server.format.Binding;
import org.veilcard.server.format.Candidate;
import org.veilcard.server.format.Holdings;
import org.veilcard.server.format.Origins;
import org.veilcard.server.format.WireFormat;

/** Answers one request from a card, if its holder agrees. */
final class Presenting implements Holdings {
  private final RemoteVerifier verifier;
  private final WalletUser user;
  private final Card card;
  private final List<StoredCredential> credentials;

  Presenting(RemoteVerifier verifier, WalletUser user) throws IOException {
    this.user = user;
    this.verifier = verifier;
    card = user.card();
    credentials = card.list().value();
  }

  @Override
  public Card card() {
    return card;
  }

  @Override
  public List<StoredCredential> credentials() {
    return credentials;
  }

  @Override
  public Candidate choose(List<Candidate> fitting) throws IOException {
    return fitting.get(
        user.chooses(
            "Several credentials fit what " + Origins.of(verifier.responseUri) + " asks for.",
            fitting.stream().map(each -> String.join("; ", each.lines())).toList()));
  }

  @Override
  public String fetch(String url) throws IOException {
    return verifier.fetch(url);
  }

  @Override
  public URI verifier() {
    return verifier.responseUri;
  }

  CardWallet.Presented run() throws IOException {
    String party = Origins.of(verifier.responseUri);
    Binding binding = verifier.binding();
    // The verifier is told neither of a lack nor of a no. Either would say what the card holds.
    Map<String, Candidate> chosen =
        answers(verifier.query())
            .orElseThrow(
                () ->
                    new RefusedException(
                        "The card holds nothing that "
                            + party
                            + " asks for, or it is used up or has expired."));
    List<String> lines =
        chosen.values().stream().flatMap(candidate -> candidate.lines().stream()).toList();
    if (!user.agrees(party + " asks to learn:", lines)) {
      throw new RefusedException("You declined, so nothing was shown.");
    }
    try {
      ObjectNode vpToken = Json.object();
      for (Map.Entry<String, Candidate> each : chosen.entrySet()) {
        vpToken.putArray(each.getKey()).add(each.getValue().maker().make(binding));
      }
      return new CardWallet.Presented(party, lines, verifier.answer(vpToken));
    } catch (IOException e) {
      throw new IOException(
          e.getMessage()
              + "\nThe card still has the credential, though one token of it may be spent. Open the link again, or a new one.",
          e);
    }
  }

  /** Returns a candidate for each query that must be answered. Optional sets are never answered. */
  private Optional<Map<String, Candidate>> answers(JsonNode dcql) throws IOException {
    Map<String, Candidate> possible = new LinkedHashMap<>();
    List<JsonNode> queries = Json.array(dcql, "credentials").valueStream().toList();
    for (JsonNode query : queries) {
      Optional<WireFormat> format = WireFormat.named(Json.text(query, "format"));
      if (format.isPresent()) {
        format
            .get()
            .match(query, this)
            .ifPresent(candidate -> possible.put(Json.text(query, "id"), candidate));
      }
    }
    if (!dcql.has("credential_sets")) {
      return Optional.of(possible).filter(all -> !all.isEmpty() && all.size() == queries.size());
    }
    Set<String> needed = new HashSet<>();
    for (JsonNode set : Json.items(dcql, "credential_sets")) {
      if (set.path("required").asBoolean(true)) {
        Optional<List<String>> option =
            Json.items(set, "options").stream()
                .map(ids -> ids.valueStream().map(JsonNode::asText).toList())
                .filter(possible.keySet()::containsAll)
                .findFirst();
        if (option.isEmpty()) {
          return Optional.empty();
        }
        needed.addAll(option.get());
      }
    }
    possible.keySet().retainAll(needed);
    return Optional.of(possible).filter(some -> !some.isEmpty());
  }
}
