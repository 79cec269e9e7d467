package org.veilcard.cli.credential;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.Issuers;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Clauses;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;

/** What a verifier says about a proof. */
final class Verdict {
  interface Verification<T> {
    T run() throws IOException;
  }

  private Verdict() {}

  /** Runs a verification. A refusal still gives {@code --json} its {@code valid} field. */
  static <T> T reach(Io io, Verification<T> verification) throws IOException {
    try {
      return verification.run();
    } catch (RefusedException e) {
      io.result(Text.object("valid", false, "error", String.valueOf(e.getMessage())), "");
      throw e;
    }
  }

  /** Says what a valid proof for this request still cannot be relied on for. */
  static void warn(Io io, Request request) {
    Issuers.warn(io, request.issuers());
    warnUnchecked(io, request);
  }

  static void warnUnchecked(Io io, Request request) {
    request.clauses().parts().stream()
        .filter(part -> part.issuer().type().isRevocable() && !part.unrevoked())
        .forEach(part -> io.warn("'" + part.name() + "' may be revoked: that was not checked."));
  }

  static Map<String, Object> json(Disclosure disclosure) {
    Map<String, Object> json = Text.object("valid", true, "attributes", disclosure.attributes());
    disclosure.pseudonym().ifPresent(pseudonym -> json.put("pseudonym", pseudonym));
    disclosure.request().scope().ifPresent(scope -> json.put("scope", scope));
    if (!disclosure.commitments().isEmpty()) {
      json.put("commitments", disclosure.commitments());
    }
    if (!disclosure.proved().isEmpty()) {
      json.put("proved", disclosure.proved());
    }
    return json;
  }

  static String text(Disclosure disclosure) {
    Request request = disclosure.request();
    StringBuilder text = new StringBuilder("Valid proof of " + subject(request) + ".\n");
    if (!request.issuers().isEmpty()) {
      String nothing = disclosure.proved().isEmpty() ? "only that the card holds one" : "no value";
      text.append(Text.row("Learnt", Text.values(disclosure.attributes(), nothing)));
      text.append(Text.row("Hidden", Text.list(hidden(disclosure), "no attribute")));
    }
    disclosure.proved().forEach(claim -> text.append(Text.row("Proved", Text.printable(claim))));
    disclosure.pseudonym().ifPresent(pseudonym -> text.append(Text.row("Pseudonym", pseudonym)));
    disclosure
        .commitments()
        .forEach((name, value) -> text.append(Text.row("Commitment", name + ": " + value)));
    return text.toString();
  }

  static List<String> hidden(Disclosure disclosure) {
    Clauses clauses = disclosure.request().clauses();
    return clauses
        .fields()
        .filter(field -> !clauses.discloses(field) && !field.isHandle())
        .map(clauses::name)
        .toList();
  }

  private static String subject(Request request) {
    List<String> names =
        request.issuers().stream().map(issuer -> "'" + issuer.type().name() + "'").toList();
    if (names.isEmpty()) {
      return "a pseudonym, and of no credential";
    }
    return (names.size() == 1 ? "the credential " : "the credentials ")
        + String.join(", ", names)
        + " ("
        + request.issuers().get(0).scheme()
        + ")";
  }
}
