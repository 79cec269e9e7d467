package org.veilcard.credentials.uprove;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.veilcard.credentials.spi.Turns;
import org.veilcard.credentials.uprove.Presentation.Commitment;
import org.veilcard.credentials.uprove.Presentation.Pseudonym;

/** Recomputes a vector's issuance and presentation from its inputs, asserting every value. */
final class VectorRun {
  private static final int COUNT = 5;

  final Vector vector;
  final IssuerParameters parameters;
  final Presentation presentation;
  private final PrimeOrderGroup group;
  private final boolean device;
  private final SortedMap<Integer, byte[]> values = new TreeMap<>();

  VectorRun(String name) {
    vector = new Vector(name + "_doc");
    group = vector.group();
    device = vector.has("xd");
    parameters =
        new IssuerParameters(
            group,
            vector.bytes("UIDp"),
            vector.expect("g0", group.generator().powSecret(vector.number("y0"))),
            IntStream.rangeClosed(1, COUNT).mapToObj(i -> vector.bytes("e" + i)[0] == 1).toList(),
            vector.bytes("S"),
            device);
    vector.expect("P", parameters.digest());
    vector.expect("xt", parameters.tokenExponent(vector.bytes("TI")));
    for (int i = 1; i <= COUNT; i++) {
      values.put(i, vector.bytes("A" + i));
      vector.expect("x" + i, parameters.exponent(i, values.get(i)));
    }
    presentation = respond(commit(issue()));
  }

  private Token issue() {
    Element gamma = parameters.represent(vector.bytes("TI"), values);
    if (device) {
      gamma = gamma.times(vector.expect("hd", deviceBase().pow(vector.number("xd"))));
    }
    vector.expect("gamma", gamma);
    Turns turnstile = Turns.NONE;
    TokenSigner signer =
        new TokenSigner(group, vector.number("y0"), gamma, turnstile, () -> vector.number("w"));
    TokenSigner.Round round = assertDoesNotThrow(() -> signer.open());
    TokenBlinding blinding =
        new TokenBlinding(
            parameters,
            gamma,
            vector.bytes("PI"),
            signer.z(),
            round.offer,
            new TokenBlinding.Secrets(
                vector.number("alpha"), vector.number("beta1"), vector.number("beta2")));
    BigInteger response = round.respond(blinding.blindedChallenge());
    Token token = blinding.unblind(response);
    vector.expect("sigmaZ", signer.z());
    vector.expect("sigmaA", round.offer.a());
    vector.expect("sigmaB", round.offer.b());
    vector.expect("alphaInverse", blinding.privateKey());
    vector.expect("sigmaAPrime", blinding.a);
    vector.expect("sigmaBPrime", blinding.b);
    vector.expect("sigmaC", blinding.blindedChallenge());
    vector.expect("sigmaR", response);
    vector.expect("h", token.h());
    vector.expect("sigmaZPrime", token.z());
    vector.expect("sigmaCPrime", token.c());
    vector.expect("sigmaRPrime", token.r());
    vector.expect("UIDt", token.identifier());
    return token;
  }

  /** Everything that precedes the challenge. */
  private Presentation commit(Token token) {
    Element product = token.h().pow(vector.number("w0"));
    for (int i : vector.indices("U")) {
      product = product.times(parameters.generator(i).pow(vector.number("w" + i)));
    }
    if (device) {
      product =
          product
              .times(deviceBase().pow(vector.number("wd")))
              .times(vector.expect("ad", deviceBase().pow(vector.number("wdPrime"))));
    }
    SortedMap<Integer, byte[]> disclosed = new TreeMap<>(values);
    disclosed.keySet().retainAll(vector.indices("D"));
    SortedMap<Integer, Commitment> commitments = new TreeMap<>();
    for (int i : vector.has("C") ? vector.indices("C") : List.<Integer>of()) {
      Element value = vector.expect("tildeC" + i, pedersen("x" + i, "tildeO" + i));
      byte[] a = vector.expect("tildeA" + i, Hash.of(pedersen("w" + i, "tildeW" + i)));
      commitments.put(i, new Commitment(value, a, BigInteger.ZERO));
    }
    byte[] a = vector.expect("a", Hash.of(product));
    return new Presentation(
        token, disclosed, a, List.of(), vector.has("p") ? pseudonym() : null, commitments);
  }

  private Pseudonym pseudonym() {
    String p = vector.text("p");
    Element base = vector.expect("gs", group.scopeBase(vector.bytes("s")));
    Element commitment = base.pow(vector.number("w" + p));
    if (p.equals("d")) {
      commitment = commitment.times(vector.expect("apPrime", base.pow(vector.number("wdPrime"))));
    }
    return new Pseudonym(
        p.equals("d") ? 0 : Integer.parseInt(p),
        vector.bytes("s"),
        vector.expect("Ps", base.pow(vector.number("x" + p))),
        vector.expect("ap", Hash.of(commitment)));
  }

  private Presentation respond(Presentation open) {
    vector.expect("cp", open.digest(parameters, vector.bytes("m")));
    BigInteger c =
        vector.expect("c", open.challenge(parameters, vector.bytes("m"), vector.bytes("md")));
    List<BigInteger> responses = new ArrayList<>();
    responses.add(response("r0", "w0", c.negate(), "alphaInverse"));
    for (int i : vector.indices("U")) {
      responses.add(response("r" + i, "w" + i, c, "x" + i));
    }
    if (device) {
      BigInteger sum = response("rdPrime", "wdPrime", c, "xd").add(vector.number("wd"));
      responses.add(vector.expect("rd", sum.mod(group.order())));
    }
    SortedMap<Integer, Commitment> commitments = new TreeMap<>(open.commitments());
    commitments.replaceAll(
        (i, it) ->
            new Commitment(
                it.value(), it.a(), response("tildeR" + i, "tildeW" + i, c, "tildeO" + i)));
    return new Presentation(
        open.token(), open.disclosed(), open.a(), responses, open.pseudonym(), commitments);
  }

  private BigInteger response(String field, String mask, BigInteger c, String secret) {
    BigInteger product = c.multiply(vector.number(secret));
    return vector.expect(field, vector.number(mask).subtract(product).mod(group.order()));
  }

  private Element pedersen(String first, String second) {
    return group
        .generator()
        .pow(vector.number(first))
        .times(parameters.generator(1).pow(vector.number(second)));
  }

  private Element deviceBase() {
    return group.recommended(PrimeOrderGroup.DEVICE_INDEX);
  }
}
