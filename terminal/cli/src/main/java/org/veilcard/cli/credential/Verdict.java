package org.veilcard.cli.credential;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.RefusedException;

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

  static Map<String, Object> json(Disclosure disclosure) {
    return Text.object("valid", true, "attributes", disclosure.attributes());
  }

  static String text(Disclosure disclosure) {
    return "Valid proof of a '%s' credential (%s).\n"
            .formatted(
                disclosure.request().issuer().type().name(), disclosure.request().issuer().scheme())
        + Text.row("Learnt", Text.values(disclosure.attributes(), "only that the card holds one"))
        + Text.row("Hidden", Text.list(hidden(disclosure), "no attribute"));
  }

  static List<String> hidden(Disclosure disclosure) {
    return disclosure.request().hidden().stream().map(Attribute::name).toList();
  }
}
