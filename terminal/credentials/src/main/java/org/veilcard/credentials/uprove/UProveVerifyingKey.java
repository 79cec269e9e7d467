package org.veilcard.credentials.uprove;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.bouncycastle.util.Arrays;
import org.veilcard.credentials.AttributeKind;
import org.veilcard.credentials.AttributeRef;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Clauses;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Findings;
import org.veilcard.credentials.IssuerFiles;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.SigningKey;
import org.veilcard.credentials.VerifyingKey;

/** Issuer parameters, with the token information of one credential type. */
public final class UProveVerifyingKey implements VerifyingKey {
  static final int MAX_FILE_BYTES = 16 * 1024;
  private static final String FILE = "public-key.json";

  /** Stands for the prover information and for m_d, which Veilcard's terminal leaves empty. */
  private static final byte[] NULL = {};

  private final IssuerParameters parameters;
  private final byte[] tokenInformation;
  private final Framework.Labels labels;

  UProveVerifyingKey(IssuerParameters parameters, CredentialType type) {
    this.parameters = parameters;
    this.tokenInformation = type.tokenInformation();
    this.labels = new Framework.Labels(parameters, tokenInformation, NULL);
  }

  static UProveVerifyingKey read(PrimeOrderGroup group, CredentialType type, IssuerFiles files) {
    IssuerParameters parameters =
        files.read(
            FILE,
            MAX_FILE_BYTES,
            text ->
                Framework.readPublicKey(
                    Json.parse(text), group, hashed(type), type.isDeviceProtected()));
    return new UProveVerifyingKey(parameters, type);
  }

  /** Returns the key of a U-Prove issuer. */
  public static UProveVerifyingKey of(PublicIssuer issuer) {
    return (UProveVerifyingKey) issuer.verifyingKey();
  }

  @Override
  public Scheme scheme() {
    return parameters.group().equals(PrimeOrderGroup.p256())
        ? Scheme.UPROVE_P256
        : Scheme.UPROVE_2048;
  }

  /** e_1 to e_n: text is hashed, and the other kinds are signed as numbers. */
  static List<Boolean> hashed(CredentialType type) {
    return type.attributes().stream().map(each -> each.kind() == AttributeKind.TEXT).toList();
  }

  /** The message m that a showing signs. */
  public static byte[] message(byte[] context, byte[] nonce) {
    return Arrays.concatenate(context, nonce);
  }

  public IssuerParameters parameters() {
    return parameters;
  }

  /** Returns a card's showing as the scheme's part of a proof. */
  public JsonNode toJson(Presentation proof) {
    return Framework.presentation(labels, parameters.hashed(), proof);
  }

  Element gamma(Map<Integer, byte[]> values) {
    return parameters.represent(tokenInformation, values);
  }

  /** Returns h_d, if the Device has proved for this type and nonce that it knows x_d. */
  Element deviceKey(DeviceProof proof, byte[] nonce) {
    if (!proof.holds(parameters, tokenInformation, nonce)) {
      throw new RefusedException("The card did not prove that it knows its Device key");
    }
    return proof.key();
  }

  @Override
  public List<byte[]> elements() {
    List<byte[]> elements = new ArrayList<>(List.of(parameters.digest()));
    parameters.generators().forEach(generator -> elements.add(generator.cardBytes()));
    return elements;
  }

  @Override
  public Map<String, String> files() {
    return Map.of(FILE, Json.pretty(Framework.publicKey(parameters)));
  }

  @Override
  public SigningKey readPrivateKey(Path folder) {
    return UProveSigningKey.read(this, folder);
  }

  @Override
  public VerifyingKey derive(CredentialType other) {
    if (!hashed(other).equals(parameters.hashed())) {
      throw new BadInputException(
          "Types under one U-Prove key need as many attributes, with text in the same places");
    }
    if (other.isDeviceProtected() != parameters.hasDevice()) {
      throw new BadInputException("Types under one U-Prove key are all Device-protected, or none");
    }
    if (Arrays.areEqual(other.tokenInformation(), tokenInformation)) {
      throw new BadInputException(
          "Types under one U-Prove key need different token information to tell their tokens apart");
    }
    return new UProveVerifyingKey(parameters, other);
  }

  /** The issuer chooses only g_0, which was checked on reading, so it has no room for a mark. */
  @Override
  public boolean checkWellFormed() {
    return true;
  }

  @Override
  public SortedMap<Integer, byte[]> disclosedValues(JsonNode proof) {
    return Framework.readValues(proof);
  }

  Findings verify(Clauses asked, Proof proof) {
    Map<AttributeRef, byte[]> values = proof.claimedValues(asked.only());
    Presentation shown =
        check(proof.onlyEntry(), Statements.of(asked), message(proof.context(), proof.nonce()));
    Map<AttributeRef, byte[]> commitments = new HashMap<>();
    for (AttributeRef field : asked.committed()) {
      Element value = requireNonNull(shown.commitments().get(field.index())).value();
      commitments.put(field, value.cardBytes());
    }
    Optional<byte[]> pseudonym =
        Optional.ofNullable(shown.pseudonym()).map(each -> each.value().cardBytes());
    return new Findings(
        values, pseudonym, commitments, List.of(), Optional.of(shown.token().identifier()));
  }

  private Presentation check(JsonNode proof, Statements asked, byte[] message) {
    if (!Framework.readLabels(proof).equals(labels)) {
      throw new RefusedException("The token is of another issuer or type");
    }
    Presentation shown = Framework.readPresentation(proof, parameters.group(), asked);
    Optional<String> fault =
        new PresentationVerifier(parameters, tokenInformation, NULL).fault(shown, message, NULL);
    if (fault.isPresent()) {
      throw new RefusedException(fault.get());
    }
    return shown;
  }
}
