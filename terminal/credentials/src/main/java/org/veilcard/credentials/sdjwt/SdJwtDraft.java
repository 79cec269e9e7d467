package org.veilcard.credentials.sdjwt;

import com.authlete.sd.Disclosure;
import com.authlete.sd.SDJWT;
import com.authlete.sd.SDObjectBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;

/** The claims of one SD-JWT VC with fresh salts, waiting for a holder's key. Sign it once. */
public final class SdJwtDraft {
  /** What a verifier needs to judge a token, and the names that the format itself uses. */
  public static final Set<String> NEVER_HIDDEN =
      Set.of("iss", "nbf", "exp", "aud", "cnf", "vct", "status", "_sd", "_sd_alg", "...");

  private static final String TYPE = "dc+sd-jwt";

  private final SDObjectBuilder payload = new SDObjectBuilder(SdJwtToken.HASH);
  private final List<Disclosure> disclosures = new ArrayList<>();

  /**
   * Salts the claims.
   *
   * @param plain what every presentation shows, such as {@code vct}
   * @param selective what a holder may keep back
   * @param decoys how many digests to add that belong to no claim
   */
  public SdJwtDraft(Map<String, ?> plain, Map<String, ?> selective, int decoys) {
    plain.forEach(payload::putClaim);
    selective.forEach(
        (name, value) -> {
          if (NEVER_HIDDEN.contains(name) || plain.containsKey(name)) {
            throw new BadInputException("SD-JWT reserves the name " + Choices.quote(name));
          }
          disclosures.add(payload.putSDClaim(name, value));
        });
    payload.putDecoyDigests(decoys);
  }

  /** Returns the token with all its disclosures. */
  public SdJwtToken sign(Es256Key issuer, Es256Key holder) {
    Map<String, Object> claims = payload.build(true);
    claims.put("cnf", Map.of("jwk", holder.publicMembers()));
    return new SdJwtToken(new SDJWT(issuer.sign(TYPE, claims), disclosures));
  }
}
