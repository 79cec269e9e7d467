package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ZERO;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.util.List;
import org.veilcard.credentials.Json;

/**
 * The proof of Camenisch and Lysyanskaya that a hidden handle x has a witness u^x = nu, with gabi's
 * equations for G = R_0 and H = S.
 */
public record NonRevocationProof(
    BigInteger nu,
    BigInteger cr,
    BigInteger cu,
    BigInteger r2Hat,
    BigInteger r3Hat,
    BigInteger betaHat,
    BigInteger deltaHat) {
  private static final int HANDLE_MASK_BITS = 579;

  /** T_1, T_2' and T_3' as a card computes them, with complements for negative exponents. */
  public record Commitments(BigInteger t1, BigInteger t2, BigInteger t3) {
    /** Returns what gabi hashes: C_r, C_u, nu, and the T without the complements' factor. */
    public List<BigInteger> contributions(
        PublicKey key, BigInteger cr, BigInteger cu, BigInteger nu) {
      BigInteger excess = Secret.PRODUCT.complement(ZERO, key.parameters()).negate();
      ModularProduct h = ModularProduct.modulo(key.n()).times(key.s(), excess);
      ModularProduct gh = h.times(key.r().get(0), excess);
      return List.of(cr, cu, nu, t1, h.times(t2).value(), gh.times(t3).value());
    }
  }

  /** Reads gabi's proof, with nu in place of its signed accumulator. */
  static NonRevocationProof fromJson(JsonNode json) {
    Json.requireFields(json, "C_r", "C_u", "nu", "responses");
    JsonNode responses = Json.field(json, "responses");
    Json.requireFields(responses, "beta", "delta", "epsilon", "zeta");
    return new NonRevocationProof(
        Json.number(json, "nu"),
        Json.number(json, "C_r"),
        Json.number(json, "C_u"),
        Json.number(responses, "epsilon"),
        Json.number(responses, "zeta"),
        Json.number(responses, "beta"),
        Json.number(responses, "delta"));
  }

  JsonNode toJson() {
    ObjectNode json =
        Json.object()
            .put("C_r", Json.base64(cr))
            .put("C_u", Json.base64(cu))
            .put("nu", Json.base64(nu));
    json.putObject("responses")
        .put("beta", Json.base64(betaHat))
        .put("delta", Json.base64(deltaHat))
        .put("epsilon", Json.base64(r2Hat))
        .put("zeta", Json.base64(r3Hat));
    return json;
  }

  /** Recomputes the card's commitments, given the response of the handle in its showing. */
  Commitments commitments(PublicKey key, BigInteger xHat, BigInteger c) {
    IdemixParameters sizes = key.parameters();
    Checks.requireUnit("nu", nu, key.n());
    Checks.requireUnit("C_r", cr, key.n());
    Checks.requireUnit("C_u", cu, key.n());
    Checks.requireResponse("the handle", xHat, HANDLE_MASK_BITS);
    Secret.BLINDING.require("r_2", r2Hat, sizes);
    Secret.BLINDING.require("r_3", r3Hat, sizes);
    Secret.PRODUCT.require("beta", betaHat, sizes);
    Secret.PRODUCT.require("delta", deltaHat, sizes);

    BigInteger g = key.r().get(0);
    BigInteger h = key.s();
    BigInteger notBeta = Secret.PRODUCT.complement(betaHat, sizes);
    BigInteger notDelta = Secret.PRODUCT.complement(deltaHat, sizes);
    ModularProduct one = ModularProduct.modulo(key.n());
    return new Commitments(
        one.times(g, r2Hat).times(h, r3Hat).times(cr, c.negate()).value(),
        one.times(cu, xHat).times(h, notBeta).times(nu, c.negate()).value(),
        one.times(cr, xHat).times(g, notBeta).times(h, notDelta).value());
  }
}
