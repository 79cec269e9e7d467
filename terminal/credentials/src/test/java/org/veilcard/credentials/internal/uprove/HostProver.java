package org.veilcard.credentials.internal.uprove;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.internal.Internals;
import org.veilcard.credentials.internal.Values;

/** Holds one token in place of a card, so that the host's code can be tested by itself. */
final class HostProver {
  private final Random random = new Random(1);
  private final SortedMap<Integer, byte[]> values = new TreeMap<>();
  private final Parameters parameters;
  private final Token token;
  private final BigInteger privateKey;

  HostProver(Issuer issuer, Map<String, ?> given) {
    UProveSigningKey key = (UProveSigningKey) Internals.signingKey(issuer);
    parameters = key.verifyingKey().parameters();
    List<byte[]> encoded = Values.encode(issuer.scheme(), issuer.type(), given);
    encoded.forEach(value -> values.put(values.size() + 1, value));
    Blinding blinding =
        new Blinding(
            parameters,
            key.verifyingKey().gamma(values),
            new byte[0],
            new Blinding.Secrets(draw(), draw(), draw()));
    token = blinding.obtain(key.begin(encoded));
    privateKey = blinding.privateKey();
  }

  /** Answers the request, whether or not the token is of the type that it asks for. */
  Proof show(Request request, byte[] nonce) {
    UProveVerifyingKey key = (UProveVerifyingKey) Internals.verifyingKey(request.issuer());
    SortedMap<Integer, byte[]> disclosed = new TreeMap<>(values);
    disclosed.keySet().retainAll(Internals.disclosed(request));
    List<BigInteger> masks = new ArrayList<>(List.of(draw()));
    List<BigInteger> secrets = new ArrayList<>(List.of(privateKey.negate()));
    Element commitment = token.h().pow(masks.get(0));
    for (int i : values.keySet()) {
      if (!disclosed.containsKey(i)) {
        BigInteger mask = draw();
        masks.add(mask);
        secrets.add(parameters.exponent(i, values.get(i)));
        commitment = commitment.times(parameters.generator(i).pow(mask));
      }
    }
    List<BigInteger> responses = new ArrayList<>();
    Presentation proof = new Presentation(token, disclosed, Hash.of(commitment), responses);
    byte[] message = UProveVerifyingKey.message(request.context(), nonce);
    BigInteger c = proof.challenge(parameters, message, new byte[0]);
    for (int i = 0; i < masks.size(); i++) {
      BigInteger response = masks.get(i).subtract(c.multiply(secrets.get(i)));
      responses.add(response.mod(parameters.group().order()));
    }
    return Internals.proof(request, nonce, key.toJson(proof));
  }

  private BigInteger draw() {
    return new BigInteger(255, random);
  }
}
