package org.veilcard.credentials.sdjwt;

import static org.veilcard.credentials.sdjwt.SdJwtChecker.require;

import com.authlete.sd.Disclosure;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Walks a signed payload and the disclosures that it leads to, and refuses what the library's
 * decoder would pass over: a repeated digest, a disclosure that is repeated or that no digest
 * refers to, and a disclosed name that its object has already.
 */
final class DigestAudit {
  private static final int DEEPEST = 64;

  private final Map<String, Disclosure> unreferenced = new HashMap<>();
  private final Set<String> digests = new HashSet<>();

  private DigestAudit() {}

  static void run(Map<String, Object> payload, List<Disclosure> disclosures) {
    DigestAudit audit = new DigestAudit();
    for (Disclosure disclosure : disclosures) {
      require(
          audit.unreferenced.put(disclosure.digest(), disclosure) == null,
          "A disclosure is repeated");
    }
    audit.visit(payload, 0);
    require(audit.unreferenced.isEmpty(), "A disclosure is not one that the issuer signed");
  }

  private void visit(@Nullable Object value, int depth) {
    require(depth <= DEEPEST, "The claims are nested more than " + DEEPEST + " deep");
    if (value instanceof Map<?, ?> object) {
      visitObject(object, depth + 1);
    } else if (value instanceof List<?> array) {
      for (Object element : array) {
        if (element instanceof Map<?, ?> hidden && hidden.containsKey("...")) {
          follow(hidden.get("..."))
              .ifPresent(disclosure -> visit(disclosure.getClaimValue(), depth + 1));
        } else {
          visit(element, depth + 1);
        }
      }
    }
  }

  private void visitObject(Map<?, ?> object, int depth) {
    object.values().forEach(member -> visit(member, depth));
    Set<Object> names = new HashSet<>(object.keySet());
    if (object.get("_sd") instanceof List<?> hidden) {
      for (Object digest : hidden) {
        follow(digest)
            .ifPresent(
                disclosure -> {
                  require(names.add(disclosure.getClaimName()), "Two claims have one name");
                  visit(disclosure.getClaimValue(), depth);
                });
      }
    }
  }

  /** Returns the disclosure of a digest, unless that is a decoy or was kept back. */
  private Optional<Disclosure> follow(@Nullable Object digest) {
    require(digest instanceof String text && digests.add(text), "A digest is repeated or not text");
    return Optional.ofNullable(unreferenced.remove(digest));
  }
}
