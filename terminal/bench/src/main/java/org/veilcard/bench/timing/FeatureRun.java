package org.veilcard.bench.timing;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Inspector;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.PublicInspector;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;

/** One pass over a scheme's features. Each has a session of its own, and its proof is verified. */
final class FeatureRun {
  private static final String SCOPE = "shop.example";

  private interface Action {
    void on(Card card) throws IOException;
  }

  /** Made on first use, and once, since that takes a search for primes. */
  private static final class Court {
    static final PublicInspector KEY = Inspector.generate().publicHalf();
  }

  private final Probe probe;
  private final Attendant attendant;
  private final Scheme scheme;
  private final Results results;
  private final Issuer first;
  private final Issuer second;
  private final Issuer variant;
  private final Map<String, String> values = FeatureIssuers.values();
  private boolean intact = true;

  FeatureRun(Probe probe, Attendant attendant, Scheme scheme, Results results) {
    this.probe = probe;
    this.attendant = attendant;
    this.scheme = scheme;
    this.results = results;
    FeatureIssuers issuers = new FeatureIssuers(scheme);
    first = issuers.first();
    second = issuers.second();
    variant = issuers.variant();
  }

  /** A failed operation ends the pass, as later ones build on what it should have stored. */
  void perform() throws IOException {
    CardInfo info = probe.present().info();
    time(Step.SHOW, Optional.empty(), issuing(first), showing(plain(first)));
    if (!scheme.has(Capability.TOKENS)) {
      // Every timed issuance then replaces a credential whose key the card holds.
      time(Step.ISSUE, Optional.empty(), issuing(second), issuing(second));
    }
    for (Feature feature : Feature.of(scheme)) {
      if (info.proofs().contains(feature.needs())) {
        time(feature.step(), Optional.of(feature), setUp(feature), action(feature));
      } else {
        row(feature.step(), Optional.of(feature)).setUnsupported();
      }
    }
  }

  private Action setUp(Feature feature) {
    return switch (feature) {
      case REVOCATION -> this::issueRevocable;
      case WITNESS_UPDATE -> card -> variant.revoke("other");
      case DEVICE_PSEUDONYM -> issuing(variant);
      case COMMITMENT -> issuing(first);
      default -> card -> {};
    };
  }

  private Action action(Feature feature) {
    Request plain = plain(first);
    return switch (feature) {
      case PSEUDONYM -> showing(plain.pseudonym(SCOPE));
      case SECOND_CREDENTIAL -> showing(plain.and(plain(second)));
      case EQUALITY -> showing(plain.where("a3=a4"));
      case INEQUALITY -> showing(plain.where("born<=2008-12-25"));
      case INSPECTION -> showing(plain.inspect("a3", Court.KEY, "a benchmark"));
      case REVOCATION -> showing(plain(variant).unrevoked());
      case WITNESS_UPDATE -> card -> card.updateWitness(variant.publicHalf());
      case ISSUE_AFTER_PSEUDONYM ->
          card -> card.issue(second.offer(values).after(Request.ofPseudonym(SCOPE)));
      case ISSUE_AFTER_SHOWING -> card -> card.issue(second.offer(values).after(plain));
      case CARRY_OVER ->
          card -> card.issue(second.offer(without("a3")).after(plain).carry("a3", "a3"));
      case DEVICE_PSEUDONYM -> showing(plain(variant).pseudonym(SCOPE));
      case COMMITMENT -> showing(plain.commit("a3"));
    };
  }

  /** The card's own credential replaces another, which is there to be revoked. */
  private void issueRevocable(Card card) throws IOException {
    card.issue(variant.offer(values).reference("other"));
    card.issue(variant.offer(values).reference("own"));
  }

  private void time(Step step, Optional<Feature> feature, Action setUp, Action timed)
      throws IOException {
    Attendant.Operation operation =
        row -> {
          setUp.on(unlocked());
          Card card = unlocked();
          probe.restart();
          timed.on(card);
          row.add(probe.sample());
        };
    TimedRow row = row(step, feature);
    intact = intact && attendant.attempt(row, operation);
  }

  private TimedRow row(Step step, Optional<Feature> feature) {
    int disclosed = step == Step.SHOW ? Workload.USUAL_DISCLOSED : 0;
    return results.row(
        new TimedRow.Key(scheme, step, FeatureIssuers.ATTRIBUTES, disclosed, feature, false));
  }

  private Card unlocked() throws IOException {
    Card card = probe.present();
    attendant.unlock(card);
    return card;
  }

  private Action issuing(Issuer issuer) {
    return card -> card.issue(issuer, values);
  }

  private static Action showing(Request request) {
    return card -> card.show(request);
  }

  private static Request plain(Issuer issuer) {
    return issuer.request("a1", "a2");
  }

  private static Map<String, String> without(String attribute) {
    Map<String, String> rest = FeatureIssuers.values();
    rest.remove(attribute);
    return rest;
  }
}
