package org.veilcard.credentials.uprove;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The masks w_i of one presentation, each with the secret that it hides (U-Prove 1.1, section 2.6).
 * Index 0 stands for the token's private key, whose base is h. They answer one challenge only.
 */
final class TokenMasks {
  private final PrimeOrderGroup group;
  private final SortedMap<Integer, BigInteger> secrets;
  private final SortedMap<Integer, BigInteger> masks = new TreeMap<>();

  /** a = H(h^w_0 prod_U g_i^w_i). */
  final byte[] commitment;

  /** Takes x_i for each hidden attribute, and a Device's key under the index of g_d. */
  TokenMasks(
      PrimeOrderGroup group,
      Token token,
      BigInteger privateKey,
      Map<Integer, BigInteger> hidden,
      Supplier<BigInteger> random) {
    this.group = group;
    secrets = new TreeMap<>(hidden);
    // r_0 = w_0 + c / alpha has the other sign than every r_i = w_i - c x_i.
    secrets.put(0, privateKey.negate());
    secrets.keySet().forEach(index -> masks.put(index, random.get()));
    commitment =
        Hash.of(
            masks.keySet().stream()
                .map(i -> (i == 0 ? token.h() : group.recommended(i)).powSecret(mask(i)))
                .reduce(Element::times)
                .orElseThrow());
  }

  BigInteger mask(int index) {
    return Objects.requireNonNull(masks.get(index));
  }

  /** Returns r_0, and then the other responses by rising index. */
  List<BigInteger> respond(BigInteger c) {
    return secrets.entrySet().stream()
        .map(each -> mask(each.getKey()).subtract(c.multiply(each.getValue())).mod(group.order()))
        .toList();
  }
}
