package org.veilcard.credentials.uprove;

import static java.math.BigInteger.ZERO;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.uprove.Presentation.Commitment;
import org.veilcard.credentials.uprove.Presentation.Pseudonym;

/** Holds one token in place of a card, so that the host's code can be tested by itself. */
final class TokenHostProver {
  /** What goes into a pseudonym and a commitment. A test sets them to cheat. */
  BigInteger pseudonymKey;

  UnaryOperator<byte[]> scope = UnaryOperator.identity();
  UnaryOperator<BigInteger> committedValue = UnaryOperator.identity();

  private final Random random = new Random(1);
  private final SortedMap<Integer, byte[]> values = new TreeMap<>();
  private final IssuerParameters parameters;
  private final PrimeOrderGroup group;
  private final BigInteger deviceKey = draw();
  private final Token token;
  private final BigInteger privateKey;

  TokenHostProver(Issuer issuer, Map<String, ?> given) {
    UProveSigningKey key = (UProveSigningKey) issuer.signingKey();
    parameters = key.verifyingKey().parameters();
    group = parameters.group();
    pseudonymKey = deviceKey;
    List<byte[]> encoded = AttributeValues.encode(issuer.scheme(), issuer.type(), given);
    encoded.forEach(value -> values.put(values.size() + 1, value));
    Element gamma = key.verifyingKey().gamma(values);
    Element hd = deviceBase().pow(deviceKey);
    byte[] information = issuer.type().tokenInformation();
    try {
      TokenSigner signer = key.begin(encoded, nonce -> introduce(hd, information, nonce));
      try (TokenSigner.Round round = signer.open()) {
        TokenBlinding blinding =
            new TokenBlinding(
                parameters,
                parameters.hasDevice() ? gamma.times(hd) : gamma,
                new byte[0],
                signer.z(),
                round.offer,
                new TokenBlinding.Secrets(draw(), draw(), draw()));
        token = blinding.unblind(round.respond(blinding.blindedChallenge()));
        privateKey = blinding.privateKey();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Element deviceBase() {
    return group.recommended(PrimeOrderGroup.DEVICE_INDEX);
  }

  Element devicePublicKey() {
    return deviceBase().pow(deviceKey);
  }

  /** Runs the Device's proof with its own x_d, whatever key it claims. */
  DeviceProof introduce(Element claimed, byte[] tokenInformation, byte[] nonce) {
    BigInteger w = draw();
    BigInteger c =
        DeviceProof.challenge(parameters, tokenInformation, nonce, claimed, deviceBase().pow(w));
    return new DeviceProof(claimed, c, respond(w, c, deviceKey), BigInteger.ZERO);
  }

  /** Answers the request, whether or not the token is of the type that it asks for. */
  Proof show(Request request, byte[] nonce) {
    return show(request, Statements.of(request.clauses()), nonce);
  }

  /** Answers the request's challenge with these statements, whatever it asks for. */
  Proof show(Request request, Statements made, byte[] nonce) {
    SortedMap<Integer, byte[]> disclosed = new TreeMap<>(values);
    disclosed.keySet().retainAll(request.clauses().only().disclosed());
    SortedMap<Integer, BigInteger> secrets = new TreeMap<>();
    values.forEach((i, value) -> secrets.put(i, parameters.exponent(i, value)));
    secrets.keySet().removeAll(disclosed.keySet());
    if (parameters.hasDevice()) {
      secrets.put(PrimeOrderGroup.DEVICE_INDEX, deviceKey);
    }
    TokenMasks masks = new TokenMasks(group, token, privateKey, secrets, this::draw);

    Pseudonym pseudonym = null;
    if (made.hasPseudonym()) {
      Element base = group.scopeBase(scope.apply(made.scope()));
      byte[] a = Hash.of(base.pow(masks.mask(PrimeOrderGroup.DEVICE_INDEX)));
      pseudonym = new Pseudonym(Pseudonym.DEVICE_KEY, made.scope(), base.pow(pseudonymKey), a);
    }
    BigInteger opening = draw();
    BigInteger openingMask = draw();
    SortedMap<Integer, Commitment> commitments = new TreeMap<>();
    for (int i : made.committed()) {
      Element value = commit(committedValue.apply(secrets.get(i)), opening);
      commitments.put(i, new Commitment(value, Hash.of(commit(masks.mask(i), openingMask)), ZERO));
    }

    List<BigInteger> responses = new ArrayList<>();
    Presentation proof =
        new Presentation(token, disclosed, masks.commitment, responses, pseudonym, commitments);
    byte[] message = UProveVerifyingKey.message(request.context(), nonce);
    BigInteger c = proof.challenge(parameters, message, new byte[0]);
    responses.addAll(masks.respond(c));
    commitments.replaceAll(
        (i, open) -> new Commitment(open.value(), open.a(), respond(openingMask, c, opening)));
    UProveVerifyingKey key = (UProveVerifyingKey) request.issuer().verifyingKey();
    return Proof.of(request, nonce, key.toJson(proof));
  }

  private Element commit(BigInteger value, BigInteger opening) {
    return group.generator().pow(value).times(group.recommended(1).pow(opening));
  }

  private BigInteger respond(BigInteger mask, BigInteger c, BigInteger secret) {
    return mask.subtract(c.multiply(secret)).mod(group.order());
  }

  private BigInteger draw() {
    return new BigInteger(255, random);
  }
}
