package org.veilcard.mechanisms.hash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.NO;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.PARTLY;

import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.sdjwt.Es256Key;
import org.veilcard.credentials.sdjwt.SdJwtChecker;
import org.veilcard.credentials.sdjwt.SdJwtDraft;
import org.veilcard.credentials.sdjwt.SdJwtToken;
import org.veilcard.mechanisms.ClaimQuery;
import org.veilcard.mechanisms.ClaimsHolder;
import org.veilcard.mechanisms.ClaimsIssuer;
import org.veilcard.mechanisms.ClaimsVerifier;
import org.veilcard.mechanisms.Mechanism;
import org.veilcard.mechanisms.MechanismKeys;
import org.veilcard.mechanisms.PrivacyProperty;
import org.veilcard.mechanisms.spi.CborCodec;
import org.veilcard.mechanisms.spi.CborCodec.Item;
import org.veilcard.mechanisms.spi.IssuanceRounds;
import org.veilcard.mechanisms.spi.IssuerLine;
import org.veilcard.mechanisms.spi.NamedClaim;
import org.veilcard.mechanisms.spi.Untrusted;

/**
 * SD-JWT with key binding (RFC 9901). Keys are JSON Web Keys and a presentation is the compact
 * form, so that other libraries can read them.
 */
public final class SdJwtMechanism implements Mechanism {
  private static final Map<String, Object> PLAIN_CLAIMS = Map.of("vct", "urn:veilcard:claims");
  private static final CborCodec CODEC = new CborCodec("sd-jwt");

  /** The token with all its disclosures, and the holder's private JSON Web Key. */
  record Stored(String token, String holderKey) {}

  @Override
  public String name() {
    return CODEC.mechanism();
  }

  @Override
  public Map<PrivacyProperty, PrivacyProperty.Degree> properties() {
    return PrivacyProperty.row(PARTLY, NO, NO, NO);
  }

  @Override
  public Optional<Scheme> cardScheme() {
    return Optional.of(Scheme.SD_JWT);
  }

  @Override
  public MechanismKeys generateKeys(int claims) {
    NamedClaim.requireCount(claims);
    Es256Key key = Es256Key.generate();
    return new MechanismKeys(key.toJwk().getBytes(UTF_8), key.publicHalf().toJwk().getBytes(UTF_8));
  }

  @Override
  public ClaimsIssuer issuer(MechanismKeys keys) {
    Es256Key key = Es256Key.parse(text(keys.secretKey()));
    if (!key.isPrivate() || !key.isSameKeyAs(Es256Key.parse(text(keys.publicKey())))) {
      throw new BadInputException("The secret key does not belong to the public key");
    }
    return claims -> {
      NamedClaim.sorted(claims);
      SdJwtDraft draft = new SdJwtDraft(PLAIN_CLAIMS, claims, Decoys.count(claims.size()));
      return new IssuanceRounds(CODEC)
          .then(String.class, holderKey -> draft.sign(key, Es256Key.parse(holderKey)).toString());
    };
  }

  @Override
  public ClaimsHolder holder(byte[] publicKey) {
    SdJwtChecker checker = checker(publicKey);
    return new ClaimsHolder() {
      @Override
      public byte[] obtain(Map<String, String> claims, UnaryOperator<byte[]> issuer) {
        NamedClaim.sorted(claims);
        Es256Key key = Es256Key.generate();
        String token = new IssuerLine(CODEC, issuer).ask(key.publicHalf().toJwk(), String.class);
        byte[] credential = CODEC.write(Item.CREDENTIAL, new Stored(token, key.toJwk()));
        Untrusted.require(check(credential).equals(claims), "The issuer signed other claims");
        return credential;
      }

      @Override
      public Map<String, String> check(byte[] credential) {
        return Untrusted.refusingBadInput(
            () -> {
              Stored stored = CODEC.read(Item.CREDENTIAL, credential, Stored.class);
              Map<String, Object> payload =
                  checker.withoutBinding(SdJwtToken.parse(stored.token()));
              Untrusted.require(
                  SdJwtChecker.holderKey(payload).isSameKeyAs(Es256Key.parse(stored.holderKey())),
                  "The credential is bound to another holder's key");
              return namedClaims(payload);
            });
      }

      @Override
      public byte[] present(byte[] credential, ClaimQuery query) {
        Stored stored = CODEC.read(Item.CREDENTIAL, credential, Stored.class);
        return SdJwtToken.parse(stored.token())
            .disclosing(query.names())
            .bound(
                Es256Key.parse(stored.holderKey()), query.audience(), query.nonce(), Instant.now())
            .toString()
            .getBytes(UTF_8);
      }
    };
  }

  @Override
  public ClaimsVerifier verifier(byte[] publicKey) {
    SdJwtChecker checker = checker(publicKey);
    return (presentation, query) -> {
      SdJwtToken token = Untrusted.refusingBadInput(() -> SdJwtToken.parse(text(presentation)));
      Map<String, String> claims =
          namedClaims(checker.withBinding(token, query.audience(), query.nonce()));
      Untrusted.requireAnswer(query, claims.keySet());
      return claims;
    };
  }

  @Override
  public String toString() {
    return name();
  }

  private static SdJwtChecker checker(byte[] publicKey) {
    return new SdJwtChecker(Es256Key.parse(text(publicKey)), Clock.systemUTC());
  }

  /** Leaves out the members that describe the token itself. */
  private static Map<String, String> namedClaims(Map<String, Object> payload) {
    SortedMap<String, String> claims = new TreeMap<>();
    payload.forEach(
        (name, value) -> {
          if (!SdJwtDraft.NEVER_HIDDEN.contains(name)) {
            Untrusted.require(value instanceof String, "A claim's value is not text");
            claims.put(name, (String) value);
          }
        });
    return Collections.unmodifiableSortedMap(claims);
  }

  private static String text(byte[] bytes) {
    if (bytes.length > CborCodec.MOST_BYTES) {
      throw new BadInputException("It has more than " + CborCodec.MOST_BYTES + " bytes");
    }
    return new String(bytes, UTF_8);
  }
}
