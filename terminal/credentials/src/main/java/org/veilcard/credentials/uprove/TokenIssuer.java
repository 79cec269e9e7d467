package org.veilcard.credentials.uprove;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Signer;

/** Answers the messages that issue one batch of tokens; see {@link TokenMessages}. */
final class TokenIssuer implements Signer {
  private final UProveSigningKey key;
  private final IssuanceTerms terms;
  private final IssuerParameters parameters;
  private final byte[] deviceNonce = UProveSigningKey.deviceNonce();
  private String step;
  private int signed;
  private @Nullable TokenSigner signer;
  private TokenSigner.@Nullable Round round;

  TokenIssuer(UProveSigningKey key, IssuanceTerms terms) {
    this.key = key;
    this.terms = terms;
    parameters = key.verifyingKey().parameters();
    step = parameters.hasDevice() ? TokenMessages.DEVICE : TokenMessages.BEGIN;
  }

  @Override
  public Optional<String> nextStep() {
    return signed < terms.tokens() ? Optional.of(step) : Optional.empty();
  }

  @Override
  public boolean signsATokenNext() {
    return step.equals(TokenMessages.SIGN);
  }

  @Override
  public JsonNode answer(JsonNode body) throws IOException {
    return switch (step) {
      case TokenMessages.DEVICE -> challengeDevice();
      case TokenMessages.BEGIN -> begin(body);
      case TokenMessages.OFFER -> offer();
      default -> sign(body);
    };
  }

  private JsonNode challengeDevice() {
    step = TokenMessages.BEGIN;
    return Json.object().put("nonce", HexFormat.of().formatHex(deviceNonce));
  }

  private JsonNode begin(JsonNode body) {
    signer =
        parameters.hasDevice()
            ? key.begin(terms.values(), deviceProof(body), deviceNonce)
            : key.begin(terms.values());
    step = TokenMessages.OFFER;
    return TokenMessages.put(Json.object(), "z", signer.z());
  }

  private DeviceProof deviceProof(JsonNode body) {
    return RefusedException.ifMalformed(
        "Device's proof", () -> TokenMessages.deviceProof(body, parameters.group()));
  }

  private JsonNode offer() throws IOException {
    round = requireNonNull(signer).open();
    step = TokenMessages.SIGN;
    return TokenMessages.put(
        TokenMessages.put(Json.object(), "a", round.offer.a()), "b", round.offer.b());
  }

  private JsonNode sign(JsonNode body) {
    BigInteger c = RefusedException.ifMalformed("challenge", () -> TokenMessages.scalar(body, "c"));
    BigInteger r = requireNonNull(round).respond(c);
    signed++;
    step = TokenMessages.OFFER;
    return TokenMessages.put(Json.object(), "r", r);
  }

  @Override
  public void close() {
    if (round != null) {
      round.close();
    }
  }
}
