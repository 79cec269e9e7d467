package org.veilcard.server.wallet;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.veilcard.card.Card;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.server.format.BatchIssuance;
import org.veilcard.server.format.Candidate;
import org.veilcard.server.format.Origins;
import org.veilcard.server.format.WireFormat;

/**
 * Takes one offer onto a card. Whatever can be refused beforehand is, while the offer is still
 * whole.
 */
final class Acceptance {
  /** A dialogue has no response to carry one, and our own server asks only that there is one. */
  private static final String DIALOGUE_NOTIFICATION = "dialogue";

  private final RemoteIssuer issuer;
  private final WalletUser user;
  private final int tokens;

  /**
   * One type of the offer.
   *
   * @param type Veilcard's own description of it
   * @param keys what another party's issuer publishes instead
   */
  private record Item(
      String id,
      Scheme scheme,
      Optional<PublicIssuer> type,
      List<JsonNode> keys,
      Optional<BatchIssuance> batches) {}

  Acceptance(RemoteIssuer issuer, WalletUser user, int tokens) {
    this.issuer = issuer;
    this.user = user;
    this.tokens = tokens;
  }

  /** Returns how many credentials or tokens of each type the card has stored. */
  Map<String, Integer> run() throws IOException {
    List<Item> items = new ArrayList<>();
    for (String id : issuer.offered()) {
      items.add(item(id));
    }
    Card card = user.card();
    items.forEach(item -> card.require(item.scheme));
    List<StoredCredential> held = card.list().value();
    require(
        user.agrees(
            Origins.of(issuer.url) + " offers you:",
            items.stream().map(item -> describe(item, held)).toList()));

    String accessToken = issuer.redeem(user);
    Map<String, Integer> stored = new LinkedHashMap<>();
    String remedy =
        "\nThe card keeps what it has stored. For the rest, ask "
            + Origins.of(issuer.url)
            + " to renew the offer.";
    try {
      for (Item item : items) {
        stored.put(
            item.id,
            item.batches.isPresent()
                ? fetch(card, item, accessToken)
                : converse(card, item, accessToken));
      }
    } catch (IOException e) {
      throw new IOException(e.getMessage() + remedy, e);
    } catch (RefusedException | BadInputException e) {
      String first = isFull(e) ? "\nFirst remove a credential that you no longer need." : "";
      throw new RefusedException(e.getMessage() + first + remedy, e);
    }
    return stored;
  }

  private Item item(String id) throws IOException {
    String format = Json.text(issuer.configuration(id), "format");
    Optional<BatchIssuance> batches = WireFormat.named(format).flatMap(WireFormat::batchIssuance);
    Optional<PublicIssuer> type = issuer.type(id);
    Scheme scheme =
        batches
            .map(BatchIssuance::scheme)
            .or(() -> type.map(PublicIssuer::scheme))
            .filter(each -> type.map(known -> known.scheme() == each).orElse(true))
            .orElseThrow(
                () ->
                    new RefusedException(
                        "The wallet cannot hold a credential of the format "
                            + Choices.quote(format)));
    if (type.isPresent() && !type.get().checkKey()) {
      throw new RefusedException(
          "Nothing shows that the key of "
              + Choices.quote(id)
              + " cannot mark its holders. Have it issued at a desk that you trust");
    }
    return new Item(id, scheme, type, type.isPresent() ? List.of() : issuer.keys(), batches);
  }

  /** A card holds one credential of a type, so the holder must hear what they would lose. */
  private static String describe(Item item, List<StoredCredential> held) {
    if (item.type.isEmpty()) {
      return item.id
          + " under "
          + item.scheme
          + ", in place of any earlier one of its type from this issuer"
          + (item.batches.orElseThrow().canCheckWith(item.keys)
              ? ""
              : "; its signature cannot be checked, as the issuer publishes no P-256 key");
    }
    PublicIssuer type = item.type.get();
    boolean replaces =
        (!item.scheme.has(Capability.TOKENS) || item.scheme.has(Capability.DOCUMENTS))
            && held.stream().anyMatch(each -> each.typeId().equals(type.typeId()));
    return type + (replaces ? ", in place of the one on the card, if that has other values" : "");
  }

  private int fetch(Card card, Item item, String accessToken) throws IOException {
    RemoteIssuer.Endpoint endpoint =
        issuer.new Endpoint(item.id, item.type, item.keys, accessToken);
    AtomicInteger stored = new AtomicInteger();
    Runnable count =
        () -> {
          stored.incrementAndGet();
          user.stored();
        };
    try {
      item.batches
          .orElseThrow()
          .receive(card, endpoint, Math.min(tokens, issuer.batchSize()), count);
    } catch (CardRefusedException e) {
      // Each of the batch is the whole credential, so as many as fit will do.
      if (!isFull(e) || stored.get() == 0) {
        throw e;
      }
    } finally {
      issuer.notifyOf(accessToken, endpoint.notificationId, stored.get() > 0);
    }
    return stored.get();
  }

  private static boolean isFull(RuntimeException e) {
    return e instanceof CardRefusedException refusal
        && refusal.reason() == CardRefusedException.Reason.FULL;
  }

  private int converse(Card card, Item item, String accessToken) throws IOException {
    boolean done = false;
    try (DialogueSocket dialogue = issuer.dialogue()) {
      IssuanceTerms terms = dialogue.begin(accessToken);
      if (!terms.issuer().equals(item.type.orElseThrow())) {
        throw new RefusedException("The issuer wants to sign another type than it offered.");
      }
      if (terms.request().isPresent()) {
        agreeToShow(card, terms);
      }
      int stored = card.receive(terms, dialogue, progress -> user.stored()).value();
      done = true;
      return stored;
    } finally {
      issuer.notifyOf(accessToken, DIALOGUE_NOTIFICATION, done);
    }
  }

  private void agreeToShow(Card card, IssuanceTerms terms) throws IOException {
    Request first = terms.request().orElseThrow();
    Origins.requireOwnPseudonym(first, issuer.url);
    List<String> lines =
        new ArrayList<>(
            Candidate.explain(first, card, card.list().value())
                .orElseThrow(
                    () ->
                        new RefusedException(
                            "The card lacks what the issuer wants to see first: " + first + ".")));
    terms
        .carried()
        .values()
        .forEach(
            source ->
                lines.add(
                    "nothing of " + source + ", which the card copies into the new credential"));
    require(user.agrees(Origins.of(issuer.url) + " first asks to learn:", lines));
    card.updateWitnesses(first);
  }

  private static void require(boolean agreed) {
    if (!agreed) {
      throw new RefusedException("You declined, so nothing was stored.");
    }
  }
}
