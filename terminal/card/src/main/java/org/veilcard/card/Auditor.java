package org.veilcard.card;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Audit.Finding;
import org.veilcard.card.Audit.Level;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;

/** Looks for anything on a card by which an operator could have marked its holder. */
final class Auditor {
  private static final List<String> KEY_NAMES = List.of("Gate key 0", "Gate key 1", "The desk key");

  private final Inventory inventory;
  private final List<Finding> findings = new ArrayList<>();
  private final Set<String> keysOfCredentials = new HashSet<>();

  Auditor(Inventory inventory) {
    this.inventory = inventory;
  }

  Auditor checkKeys(PublishedKeys published) throws IOException {
    List<String> held = inventory.keyHashes();
    for (int slot = 0; slot < held.size(); slot++) {
      List<String> known = published.history(slot);
      String name = KEY_NAMES.get(slot);
      if (known.get(0).equals(held.get(slot))) {
        add(Level.OK, name + " is the published one.");
      } else if (known.contains(held.get(slot))) {
        add(Level.WARNING, name + " is an older one. Have a desk bring the card up to date.");
      } else {
        add(Level.WARNING, name + " is not a published one, and could identify this card.");
      }
    }
    return this;
  }

  /** Whoever knows the loss code recognises every tap, so it must be the holder's own. */
  Auditor checkLossCode(@Nullable LossCode own) throws IOException {
    String danger = " If someone else set it, they can recognise this card at every gate.";
    if (!inventory.status().lossCodeSet()) {
      add(Level.NOTE, "The card has no loss code, so it cannot be barred if it is lost.");
    } else if (own == null) {
      add(Level.WARNING, "The card has a loss code, and yours was not given to compare." + danger);
    } else if (own.hash().equals(inventory.lossCodeHash())) {
      add(Level.OK, "The loss code is yours. It hides you only from those who never saw it.");
    } else {
      add(Level.WARNING, "The card's loss code is not yours." + danger);
    }
    return this;
  }

  Auditor checkOpen(CardInfo card) {
    if (card.state() == CardInfo.State.OPERATOR) {
      add(
          Level.WARNING,
          "This is an operator's card, and no published keys were given to compare.");
    }
    return this;
  }

  Auditor checkCredentials(Collection<PublicIssuer> issuers) throws IOException {
    for (StoredCredential credential : inventory.credentials()) {
      String name = "'" + credential.name() + "'";
      keysOfCredentials.add(credential.keyFingerprint());
      issuers.stream()
          .filter(issuer -> issuer.typeId().equals(credential.typeId()))
          .findFirst()
          .ifPresentOrElse(
              issuer -> checkIssuer(name, issuer), () -> unpublished(name, credential, issuers));
      for (PublicIssuer issuer : issuers) {
        if (issuer.type().isRevocable() && issuer.typeId().equals(credential.typeId())) {
          checkWitness(name, issuer);
        }
        if (issuer.type().isGateReadable() && issuer.typeId().equals(credential.typeId())) {
          notePresence(name, credential);
        }
      }
      noteGateValues(name, credential);
    }
    return this;
  }

  Auditor checkTraces(CardInfo card, Collection<PublicIssuer> issuers, int knownWrongGuesses)
      throws IOException {
    boolean operators = card.state() == CardInfo.State.OPERATOR;
    if (operators && inventory.status().logOn()) {
      add(
          Level.NOTE,
          "The log is on. Whoever has the PIN can read your last trips, and taps take a little"
              + " longer. If you did not turn it on, someone else has your codes.");
    }
    if (!inventory.keepsTraces()) {
      add(
          operators ? Level.WARNING : Level.NOTE,
          "The card's application is too old to keep traces of those who try to recognise it."
              + " Reflash the card.");
      return this;
    }
    CardTraces traces = inventory.traces();
    findings.addAll(TraceAuditor.ofMasterSecret(traces, issuers, keysOfCredentials));
    if (operators) {
      findings.addAll(TraceAuditor.ofVisits(traces, knownWrongGuesses));
    }
    if (operators && card.features().contains(CardInfo.Feature.PREPARED_SHOWINGS)) {
      findings.addAll(inventory.entryCounts().findings());
    }
    return this;
  }

  Audit result() {
    return new Audit(List.copyOf(findings));
  }

  private void checkIssuer(String name, PublicIssuer issuer) {
    String published = name + " has a published type and key";
    try {
      if (issuer.checkKey()) {
        add(Level.OK, published + ", and the key is well formed.");
      } else {
        add(Level.WARNING, published + ", but nothing proves that the key is well formed.");
      }
    } catch (RefusedException e) {
      add(Level.WARNING, published + ", but the key could mark its holders. " + e.getMessage());
    }
  }

  /** An accumulator that no other card has would identify this one in every proof. */
  private void checkWitness(String name, PublicIssuer issuer) throws IOException {
    Optional<Boolean> published = inventory.witnessIsPublished(issuer);
    if (published.isEmpty()) {
      add(Level.NOTE, name + " has no witness that this session can read.");
    } else if (published.get()) {
      add(Level.OK, name + " has a witness for a published accumulator.");
    } else {
      add(
          Level.WARNING,
          name
              + " has a witness for an accumulator that is not in these revocations. If they are"
              + " the latest, it could identify this card.");
    }
  }

  private void unpublished(
      String name, StoredCredential credential, Collection<PublicIssuer> issuers) {
    boolean keyIsPublished =
        issuers.stream()
            .anyMatch(each -> each.keyFingerprint().equals(credential.keyFingerprint()));
    add(
        Level.WARNING,
        name
            + (keyIsPublished
                ? " has a published key, but its type or token information is not published"
                : " has a key that is not published")
            + ", and could identify this card.");
  }

  /** A desk could mark a card with nothing but published things, by a rare choice of them. */
  private void notePresence(String name, StoredCredential credential) {
    List<String> shelves =
        credential.shelves().stream()
            .map(shelf -> shelf.disclosed().stream().map(Attribute::name).toList().toString())
            .toList();
    add(
        Level.NOTE,
        "Gates can tell that the card holds %s%s. Check that you asked for that."
            .formatted(
                name,
                shelves.isEmpty()
                    ? ""
                    : ", with showings prepared that disclose " + String.join(" or ", shelves)));
  }

  private void noteGateValues(String name, StoredCredential credential) throws IOException {
    List<String> open =
        credential.attributes().stream()
            .filter(Attribute::isGateReadable)
            .map(Attribute::name)
            .toList();
    if (!open.isEmpty()) {
      Map<String, Object> values = new LinkedHashMap<>(inventory.values(credential));
      values.keySet().retainAll(open);
      String printable = values.toString().replaceAll("\\p{C}", "?");
      add(
          Level.NOTE,
          "Gates may read %s of %s. Check that many riders share these values."
              .formatted(printable, name));
    }
  }

  private void add(Level level, String text) {
    findings.add(new Finding(level, text));
  }
}
