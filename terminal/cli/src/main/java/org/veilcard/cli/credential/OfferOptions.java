package org.veilcard.cli.credential;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Failure;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Offer;
import org.veilcard.credentials.Request;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of an issuance that builds on a showing, or that can be revoked. */
final class OfferOptions {
  @Option(
      names = "--reference",
      paramLabel = "TEXT",
      description = "What to revoke the credential by. Default: auto-1, auto-2 and so on.")
  private @Nullable String reference;

  @Option(
      names = "--after",
      paramLabel = "DIR",
      description = "Issue only to a card that shows this issuer's credential. Repeatable.")
  private List<Path> folders = List.of();

  @Option(
      names = "--carry",
      split = ",",
      paramLabel = "NAME[=SOURCE]",
      description = "Take this attribute's value, unseen, from a credential that is shown.")
  private List<String> carried = List.of();

  @Mixin private ClauseOptions clauses;

  /** What the card must show first, if anything. */
  Optional<Request> showing() {
    Optional<Request> showing = clauses.request(folders, "--after");
    if (showing.filter(each -> !each.clauses().inspections().isEmpty()).isPresent()) {
      throw Failure.usage(
          "An issuance keeps no proof for an inspector to open. Inspect with 'show --out'.");
    }
    return showing;
  }

  /** Whether there is more to the issuance than its values and a showing. */
  boolean given() {
    return reference != null || !carried.isEmpty();
  }

  Offer offer(Issuer issuer, Map<String, String> values, Optional<Request> showing) {
    if (showing.isEmpty() && !carried.isEmpty()) {
      throw Failure.usage("--carry needs a credential to carry from. Name it with --after DIR.");
    }
    Offer offer = issuer.offer(values);
    offer = showing.map(offer::after).orElse(offer);
    for (String carry : carried) {
      offer = offer.carry(target(carry), carry.substring(carry.indexOf('=') + 1));
    }
    return reference == null ? offer : offer.reference(reference);
  }

  /** The attributes of the new credential that are carried over. */
  List<String> targets(CredentialType type) {
    return carried.stream().map(carry -> type.attribute(target(carry)).name()).toList();
  }

  /** A source alone, such as {@code id.born}, gives its name to the target. */
  private static String target(String carry) {
    return carry.contains("=")
        ? carry.substring(0, carry.indexOf('='))
        : carry.substring(carry.lastIndexOf('.') + 1);
  }
}
