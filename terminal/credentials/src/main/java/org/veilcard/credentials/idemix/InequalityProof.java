package org.veilcard.credentials.idemix;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.util.List;
import org.veilcard.credentials.ConditionClause;
import org.veilcard.credentials.Json;

/**
 * Boudot's proof that a gap g is not negative: 2^840·g = d² + r with r short, C = R^d S^u and t =
 * d·u.
 */
public record InequalityProof(
    BigInteger commitment, BigInteger dHat, BigInteger rHat, BigInteger tHat, BigInteger uHat) {
  private static final int SCALE_BITS = 840;

  static InequalityProof fromJson(JsonNode json) {
    Json.requireFields(json, "C", "d_response", "r_response", "t_response", "u_response");
    return new InequalityProof(
        Json.number(json, "C"),
        Json.number(json, "d_response"),
        Json.number(json, "r_response"),
        Json.number(json, "t_response"),
        Json.number(json, "u_response"));
  }

  JsonNode toJson() {
    return Json.object()
        .put("C", Json.base64(commitment))
        .put("d_response", Json.base64(dHat))
        .put("r_response", Json.base64(rHat))
        .put("t_response", Json.base64(tHat))
        .put("u_response", Json.base64(uHat));
  }

  /** Returns C, T_0 and T_1, given the response of the attribute in its showing. */
  List<BigInteger> commitments(
      PublicKey key, ConditionClause.Bound bound, BigInteger mHat, BigInteger c) {
    IdemixParameters sizes = key.parameters();
    Checks.requireUnit("C", commitment, key.n());
    Secret.D.require("d", dHat, sizes);
    // The proof rests on this bound: with |r| < 2^840, d² + r is above -2^840.
    Secret.R.require("r", rHat, sizes);
    Secret.T.require("t", tHat, sizes);
    Secret.BLINDING.require("u", uHat, sizes);

    BigInteger base = key.r().get(bound.field().index());
    BigInteger shifted = mHat.subtract(c.multiply(bound.limit()));
    BigInteger mu = bound.upper() ? shifted : Secret.M.complement(shifted, sizes);
    ModularProduct one = ModularProduct.modulo(key.n());
    ModularProduct t0 =
        one.times(commitment, dHat)
            .times(base, rHat.add(mu.shiftLeft(SCALE_BITS)))
            .times(key.s(), Secret.T.complement(tHat, sizes));
    ModularProduct t1 = one.times(base, dHat).times(key.s(), uHat).times(commitment, c.negate());
    return List.of(commitment, t0.value(), t1.value());
  }
}
