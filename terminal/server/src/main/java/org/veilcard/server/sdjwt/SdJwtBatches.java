package org.veilcard.server.sdjwt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.veilcard.card.Card;
import org.veilcard.card.sdjwt.CardKey;
import org.veilcard.card.sdjwt.DocumentStore;
import org.veilcard.card.sdjwt.SdJwtDriver;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.TypeDefinition;
import org.veilcard.credentials.sdjwt.Es256Key;
import org.veilcard.credentials.sdjwt.KeyProofJwt;
import org.veilcard.credentials.sdjwt.SdJwtChecker;
import org.veilcard.credentials.sdjwt.SdJwtProvider;
import org.veilcard.credentials.sdjwt.SdJwtSigningKey;
import org.veilcard.credentials.sdjwt.SdJwtToken;
import org.veilcard.credentials.sdjwt.SdJwtVerifyingKey;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.server.format.BatchIssuance;

/** SD-JWT VC as OpenID4VCI 1.0 issues it, in appendix A.3. */
final class SdJwtBatches implements BatchIssuance {
  private static final SecureRandom RANDOM = new SecureRandom();

  @Override
  public Scheme scheme() {
    return Scheme.SD_JWT;
  }

  @Override
  public void describe(PublicIssuer issuer, ObjectNode configuration) {
    configuration.put("vct", SdJwtVerifyingKey.of(issuer).vct());
    configuration.putArray("cryptographic_binding_methods_supported").add("jwk");
    configuration.putArray("credential_signing_alg_values_supported").add("ES256");
    configuration
        .putObject("proof_types_supported")
        .putObject("jwt")
        .putArray("proof_signing_alg_values_supported")
        .add("ES256");
    ArrayNode claims = configuration.withObjectProperty("credential_metadata").putArray("claims");
    issuer.type().attributes().forEach(attribute -> claims.add(SdJwtFormat.claim(attribute)));
  }

  @Override
  public JsonNode verificationKey(PublicIssuer issuer) {
    Es256Key key = SdJwtVerifyingKey.of(issuer).key();
    return ((ObjectNode) Json.parse(key.toJwk())).put("kid", key.thumbprint());
  }

  @Override
  public Proven check(List<String> proofs, String issuerId) {
    List<KeyProofJwt> checked =
        proofs.stream().map(proof -> KeyProofJwt.verify(proof, issuerId)).toList();
    return new Proven() {
      @Override
      public Set<String> nonces() {
        return checked.stream().map(KeyProofJwt::nonce).collect(Collectors.toSet());
      }

      @Override
      public List<String> sign(Issuer issuer, IssuanceTerms terms) {
        List<Es256Key> keys = checked.stream().map(KeyProofJwt::key).limit(terms.tokens()).toList();
        return SdJwtSigningKey.of(issuer).sign(terms, issuerId, keys).stream()
            .map(SdJwtToken::toString)
            .toList();
      }
    };
  }

  @Override
  public void receive(Card card, Source source, int count, Runnable stored) throws IOException {
    DocumentStore store = new DocumentStore(card.session());
    String nonce = source.nonce();
    List<CardKey> made = new ArrayList<>();
    while (made.size() < count) {
      made.add(store.newKey(source.issuerId(), nonce));
    }
    List<SdJwtToken> tokens =
        source.credentials(made.stream().map(CardKey::proof).toList()).stream()
            .map(SdJwtToken::parse)
            .toList();
    List<CardKey> keys = tokens.stream().map(token -> takeKeyOf(token, made)).toList();

    Optional<PublicIssuer> type = source.knownType();
    if (type.isPresent()) {
      store.store(
          new IssuanceCommands(card.session(), type.get()),
          RANDOM.nextLong(),
          SdJwtDriver.checkedDigest(type.get(), keys, tokens),
          keys,
          tokens,
          stored);
    } else {
      String vct = checkForeign(tokens, usable(source.keys()));
      // Nothing tells whether these claims are those of an earlier batch, so this one replaces it.
      byte[] digest = new byte[Octets.HASH_LENGTH];
      RANDOM.nextBytes(digest);
      store.store(
          foreignIssuance(card, source.issuerId(), vct),
          RANDOM.nextLong(),
          digest,
          keys,
          tokens,
          stored);
    }
  }

  /** Each key serves one credential, or verifiers could link the two. */
  private static CardKey takeKeyOf(SdJwtToken token, List<CardKey> unused) {
    Es256Key bound = Es256Key.parse(token.signedClaims().at("/cnf/jwk").toString());
    CardKey key =
        unused.stream()
            .filter(each -> each.key().isSameKeyAs(bound))
            .findFirst()
            .orElseThrow(
                () ->
                    new RefusedException(
                        "A credential is not bound to a key of its own on this card"));
    unused.remove(key);
    return key;
  }

  @Override
  public boolean canCheckWith(List<JsonNode> published) {
    return !usable(published).isEmpty();
  }

  private static List<Es256Key> usable(List<JsonNode> published) {
    return published.stream()
        .filter(key -> key.path("crv").asText().equals("P-256"))
        .map(key -> Es256Key.parse(key.toString()))
        .toList();
  }

  /** Checks another issuer's credentials, as far as it publishes keys, and returns their type. */
  private static String checkForeign(List<SdJwtToken> tokens, List<Es256Key> keys) {
    String vct = Json.text(tokens.get(0).signedClaims(), "vct");
    for (SdJwtToken token : tokens) {
      if (!keys.isEmpty() && keys.stream().noneMatch(token::isSignedBy)) {
        throw new RefusedException("No key that the issuer publishes has signed the credential");
      }
      SdJwtChecker.checkAllButSignature(token, Clock.systemUTC());
      if (!vct.equals(token.signedClaims().path("vct").asText())) {
        throw new RefusedException("The credentials of the batch are not all of one type");
      }
    }
    return vct;
  }

  /** Nobody has said which of its claims are harmless, so every one needs the user PIN. */
  private static IssuanceCommands foreignIssuance(Card card, String issuerId, String vct) {
    List<byte[]> key = List.of(Octets.sha256(issuerId.getBytes(UTF_8)));
    Set<Integer> all =
        IntStream.range(0, SdJwtProvider.MOST_CLAIMS).boxed().collect(Collectors.toSet());
    return new IssuanceCommands(
        card.session(), TypeDefinition.ofDocument(Scheme.SD_JWT, vct, all, vct, key), key);
  }
}
