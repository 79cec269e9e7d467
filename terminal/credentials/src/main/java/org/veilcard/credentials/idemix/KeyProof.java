package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ZERO;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.spi.Octets;

/**
 * A proof that Z and every R_i are powers of S, so that A S^r tells the issuer nothing.
 *
 * <p>Each round proves knowledge of the logarithm of the product of a random subset of them. If one
 * lies outside the group of S, at most half of the subsets can be answered. Longer challenges would
 * not do, as the prover knows the group's order and could hide a factor of small order.
 */
public record KeyProof(BigInteger c, List<BigInteger> responses) {
  private static final int FORMAT = 1;
  private static final int ROUNDS = 128;
  private static final BigInteger DOMAIN = Octets.number("veilcard key proof 1".getBytes(UTF_8));

  /** Proves the key, given the logarithms of Z, R_0, R_1, ... to the base S. */
  static KeyProof prove(
      PublicKey key, Factors factors, List<BigInteger> logs, SecureRandom random) {
    List<BigInteger> masks =
        Stream.generate(() -> factors.randomExponent(random)).limit(ROUNDS).toList();
    BigInteger c = challenge(key, masks.stream().map(mask -> factors.power(key.s(), mask, random)));
    List<BigInteger> responses = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      BigInteger sum = subset(key, c, round, logs).reduce(ZERO, BigInteger::add);
      responses.add(masks.get(round).subtract(sum).mod(factors.order));
    }
    return new KeyProof(c, responses);
  }

  static KeyProof parse(String text) {
    JsonNode json = Json.parse(text);
    Json.requireFormat(json, FORMAT);
    Json.requireFields(json, "format", "c", "responses");
    List<BigInteger> responses = new ArrayList<>();
    Json.array(json, "responses").forEach(each -> responses.add(Json.asNumber(each, "responses")));
    return new KeyProof(Json.number(json, "c"), responses);
  }

  String toText() {
    ObjectNode json = Json.object().put("format", FORMAT).put("c", Json.base64(c));
    ArrayNode list = json.putArray("responses");
    responses.forEach(response -> list.add(Json.base64(response)));
    return Json.pretty(json);
  }

  /** Throws {@link RefusedException} unless the proof holds for this key. */
  public void verify(PublicKey key) {
    if (responses.size() != ROUNDS
        || responses.stream()
            .anyMatch(response -> response.signum() < 0 || response.compareTo(key.n()) >= 0)
        || !c.equals(
            challenge(key, IntStream.range(0, ROUNDS).mapToObj(i -> commitment(key, i))))) {
      throw new RefusedException("The key's proof is wrong, so this key could trace its holders");
    }
  }

  private BigInteger commitment(PublicKey key, int round) {
    List<BigInteger> claimed = Stream.concat(Stream.of(key.z()), key.r().stream()).toList();
    return subset(key, c, round, claimed)
        .reduce(key.powerOfS(responses.get(round)), (a, b) -> a.multiply(b).mod(key.n()));
  }

  private static Stream<BigInteger> subset(
      PublicKey key, BigInteger c, int round, List<BigInteger> items) {
    BigInteger chosen = key.parameters().challenge(c, BigInteger.valueOf(round));
    return IntStream.range(0, items.size()).filter(chosen::testBit).mapToObj(items::get);
  }

  private static BigInteger challenge(PublicKey key, Stream<BigInteger> commitments) {
    List<BigInteger> input = new ArrayList<>(List.of(DOMAIN, key.n(), key.s(), key.z()));
    input.addAll(key.r());
    input.addAll(commitments.toList());
    return key.parameters().challenge(input.toArray(BigInteger[]::new));
  }
}
