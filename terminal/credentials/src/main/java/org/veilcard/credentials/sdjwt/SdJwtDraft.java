package org.veilcard.credentials.sdjwt;

import com.authlete.sd.Disclosure;
import com.authlete.sd.SDJWT;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;

/** The claims of one SD-JWT VC with fresh salts, waiting for a holder's key. Sign it once. */
public final class SdJwtDraft {
  /** What a verifier needs to judge a token, and the names that the format itself uses. */
  public static final Set<String> NEVER_HIDDEN =
      Set.of("iss", "nbf", "exp", "aud", "cnf", "vct", "status", "_sd", "_sd_alg", "...");

  private static final String TYPE = "dc+sd-jwt";

  private final Branch payload = new Branch(false);
  private final List<Disclosure> disclosures = new ArrayList<>();

  /**
   * Salts the claims.
   *
   * @param plain what every presentation shows, such as {@code vct}
   * @param selective what a holder may keep back
   * @param decoys how many digests to add that belong to no claim
   */
  public SdJwtDraft(Map<String, ?> plain, Map<String, ?> selective, int decoys) {
    payload.visible.putAll(plain);
    payload.visible.put("_sd_alg", SdJwtToken.HASH);
    selective.forEach((name, value) -> hide(List.of(name), value));
    for (int i = 0; i < decoys; i++) {
      payload.digests.add(new Disclosure("").digest());
    }
  }

  /**
   * As the constructor, for claims by their paths. The objects and arrays on the way stay visible.
   */
  static SdJwtDraft nested(Map<String, ?> plain, Map<List<Object>, ?> selective, int decoys) {
    SdJwtDraft draft = new SdJwtDraft(plain, Map.of(), decoys);
    selective.forEach(draft::hide);
    return draft;
  }

  private void hide(List<Object> path, Object value) {
    String name = path.stream().map(Object::toString).collect(Collectors.joining("."));
    if (NEVER_HIDDEN.contains(path.get(0)) || path.contains("_sd") || path.contains("_sd_alg")) {
      throw new BadInputException("SD-JWT reserves the name " + Choices.quote(name));
    }
    Branch branch = payload;
    for (int i = 0; i < path.size() - 1; i++) {
      branch = branch.child(path.get(i), path.get(i + 1) instanceof Integer, name);
    }
    disclosures.add(branch.hide(path.get(path.size() - 1), value, name));
  }

  /** An object or array of the payload, as it grows. */
  private static final class Branch {
    private final boolean isArray;
    private final Map<Object, Object> visible = new LinkedHashMap<>();
    private final Set<Object> hidden = new HashSet<>();

    /** Sorted, so that their order says nothing about the claims. */
    private final Set<String> digests = new TreeSet<>();

    Branch(boolean isArray) {
      this.isArray = isArray;
    }

    Branch child(Object step, boolean asArray, String name) {
      if (!visible.containsKey(step)) {
        requireFree(step, name);
        visible.put(step, new Branch(asArray));
      }
      if (visible.get(step) instanceof Branch child) {
        return child;
      }
      throw misfit(name);
    }

    Disclosure hide(Object step, Object value, String name) {
      requireFree(step, name);
      Disclosure disclosure =
          isArray ? new Disclosure(value) : new Disclosure(step.toString(), value);
      if (isArray) {
        visible.put(step, disclosure.toArrayElement());
      } else {
        hidden.add(step);
        digests.add(disclosure.digest());
      }
      return disclosure;
    }

    private void requireFree(Object step, String name) {
      boolean inPlace = isArray ? step.equals(visible.size()) : step instanceof String;
      if (!inPlace || visible.containsKey(step) || hidden.contains(step)) {
        throw misfit(name);
      }
    }

    Map<String, Object> members() {
      Map<String, Object> members = new LinkedHashMap<>();
      visible.forEach(
          (step, value) ->
              members.put(step.toString(), value instanceof Branch child ? child.build() : value));
      if (!digests.isEmpty()) {
        members.put("_sd", List.copyOf(digests));
      }
      return members;
    }

    private Object build() {
      return isArray ? List.copyOf(members().values()) : members();
    }

    private static BadInputException misfit(String name) {
      return new BadInputException(
          "The claim "
              + Choices.quote(name)
              + " does not fit the others. A name is a value, an object or an array, and an array's elements count from 0");
    }
  }

  /** Returns the token with all its disclosures. */
  public SdJwtToken sign(Es256Key issuer, Es256Key holder) {
    Map<String, Object> claims = payload.members();
    claims.put("cnf", Map.of("jwk", holder.publicMembers()));
    return new SdJwtToken(new SDJWT(issuer.sign(TYPE, issuer.thumbprint(), claims), disclosures));
  }
}
