package org.veilcard.credentials.sdjwt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.veilcard.credentials.sdjwt.SdJwtChecker.require;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.AttributeRef;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Clauses;
import org.veilcard.credentials.CredentialClause;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Findings;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.SigningKey;
import org.veilcard.credentials.TextFiles;
import org.veilcard.credentials.VerifyingKey;

/** An issuer's P-256 key, with the type whose claims it signs. The {@code vct} names that type. */
public final class SdJwtVerifyingKey implements VerifyingKey {
  /** The one field of a proof file's entry. */
  public static final String PRESENTATION = "presentation";

  static final String FILE = "public-key.json";
  static final int MAX_FILE_BYTES = 16 * 1024;

  private static final int KEY_CHARACTERS = 11;

  private final Es256Key key;
  private final CredentialType type;

  SdJwtVerifyingKey(Es256Key key, CredentialType type) {
    this.key = key;
    this.type = type;
    // Drafting fails for names that are reserved, or that cannot be nested together.
    SdJwtDraft.nested(Map.of(), byPath(attribute -> ""), 0);
  }

  /** Returns the key of an issuer whose scheme is {@code sd-jwt}. */
  public static SdJwtVerifyingKey of(PublicIssuer issuer) {
    return (SdJwtVerifyingKey) issuer.verifyingKey();
  }

  /** Returns the {@code aud} that binds a presentation to a request, outside OpenID4VP. */
  public static String audience(byte[] context) {
    return "urn:veilcard:request:"
        + Base64.getUrlEncoder().withoutPadding().encodeToString(context);
  }

  public Es256Key key() {
    return key;
  }

  /**
   * Returns the credential's type, as SD-JWT VC and DCQL name it. It ends in a part of the key's
   * thumbprint, so that a wallet can tell apart two issuers' types of one name.
   */
  public String vct() {
    return "urn:veilcard:"
        + URLEncoder.encode(type.name(), UTF_8)
        + ":"
        + key.thumbprint().substring(0, KEY_CHARACTERS);
  }

  @Override
  public Scheme scheme() {
    return Scheme.SD_JWT;
  }

  @Override
  public List<byte[]> elements() {
    return List.of(key.point());
  }

  @Override
  public Map<String, String> files() {
    return Map.of(FILE, Json.pretty(Json.parse(key.toJwk())));
  }

  @Override
  public SigningKey readPrivateKey(Path folder) {
    Path file = folder.resolve(SdJwtSigningKey.FILE);
    if (Files.notExists(file)) {
      throw new BadInputException(folder + " has no private key: there is no " + file);
    }
    Es256Key secret = TextFiles.parse(file, MAX_FILE_BYTES, Es256Key::parse);
    if (!secret.isPrivateHalfOf(key)) {
      throw new BadInputException(file + " does not belong to the public key beside it");
    }
    return new SdJwtSigningKey(secret, type);
  }

  @Override
  public VerifyingKey derive(CredentialType other) {
    throw new BadInputException(
        "An SD-JWT key serves one type. Generate another, which takes no time");
  }

  /** The issuer recognises every presentation anyway, so a key has nothing to hide. */
  @Override
  public boolean checkWellFormed() {
    return true;
  }

  @Override
  public SortedMap<Integer, byte[]> disclosedValues(JsonNode entry) {
    return values(SdJwtToken.parse(Json.text(entry, PRESENTATION)));
  }

  /**
   * Checks a presentation that was made just now for an audience and a nonce. It may disclose more
   * than is asked, as other wallets do; the findings have only what is asked.
   */
  public Findings verifyFresh(
      CredentialClause asked, String presentation, String audience, String nonce, Clock clock) {
    SdJwtToken token = SdJwtToken.parse(presentation);
    return findings(asked, token, new SdJwtChecker(key, clock).withBinding(token, audience, nonce));
  }

  /**
   * A proof file may be checked long after it was made, so the time of its binding does not matter.
   */
  Findings verifySaved(Clauses asked, Proof proof) {
    SdJwtToken token = SdJwtToken.parse(Json.text(proof.onlyEntry(), PRESENTATION));
    Map<String, Object> claims =
        new SdJwtChecker(key, Clock.systemUTC())
            .withBindingOfAnyTime(
                token, audience(proof.context()), HexFormat.of().formatHex(proof.nonce()));
    return findings(asked.only(), token, claims);
  }

  /**
   * A holder's check that a credential is of this type, has each attribute in order, and names its
   * key.
   */
  public SortedMap<Integer, byte[]> checkIssued(SdJwtToken token, Es256Key holder) {
    Map<String, Object> claims = new SdJwtChecker(key, Clock.systemUTC()).withoutBinding(token);
    require(
        SdJwtChecker.holderKey(claims).isSameKeyAs(holder),
        "A credential is bound to another key than the card's");
    require(vct().equals(claims.get("vct")), "The credential is of another type");
    Map<List<Object>, Set<Integer>> needs = new HashMap<>();
    ClaimTree.held(token).forEach(leaf -> needs.put(leaf.path(), leaf.needs()));
    List<Attribute> attributes = type.attributes();
    // The card guards disclosures by their position, so another order would put a claim out of
    // guard.
    require(
        IntStream.range(0, attributes.size())
            .allMatch(i -> Set.of(i).equals(needs.get(ClaimPaths.of(attributes.get(i))))),
        "The credential's disclosures are not its type's attributes, in order");
    return values(token);
  }

  /** Returns a value for each attribute, by its path and in the type's order. */
  Map<List<Object>, Object> byPath(Function<Attribute, Object> value) {
    Map<List<Object>, Object> claims = new LinkedHashMap<>();
    type.attributes()
        .forEach(attribute -> claims.put(ClaimPaths.of(attribute), value.apply(attribute)));
    return claims;
  }

  private Findings findings(CredentialClause asked, SdJwtToken token, Map<String, Object> claims) {
    require(vct().equals(claims.get("vct")), "The credential is of another type");
    Map<Integer, byte[]> shown = values(token);
    require(
        shown.keySet().containsAll(asked.disclosed()),
        "The presentation lacks a claim that was asked for");
    return Findings.of(
        asked.disclosed().stream()
            .collect(
                Collectors.toMap(index -> new AttributeRef(asked.issuer(), index), shown::get)));
  }

  private SortedMap<Integer, byte[]> values(SdJwtToken token) {
    Map<List<Object>, JsonNode> claims = new HashMap<>();
    ClaimTree.shown(token).forEach(leaf -> claims.put(leaf.path(), leaf.value()));
    SortedMap<Integer, byte[]> values = new TreeMap<>();
    for (int index = 1; index <= type.attributes().size(); index++) {
      Attribute attribute = type.attributes().get(index - 1);
      JsonNode claim = claims.get(ClaimPaths.of(attribute));
      if (claim != null) {
        values.put(
            index,
            AttributeValues.encode(
                Scheme.SD_JWT, attribute, ClaimPaths.fromClaim(attribute, claim)));
      }
    }
    return values;
  }
}
