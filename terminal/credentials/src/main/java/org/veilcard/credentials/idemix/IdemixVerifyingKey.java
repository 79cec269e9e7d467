package org.veilcard.credentials.idemix;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.IssuerFiles;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.SigningKey;
import org.veilcard.credentials.TypeDefinition;
import org.veilcard.credentials.VerifyingKey;
import org.veilcard.credentials.idemix.IrmaXml.Parsed;
import org.veilcard.credentials.spi.Octets;

/** An Idemix public key, used for credentials with a fixed number of attributes. */
public final class IdemixVerifyingKey implements VerifyingKey {
  static final String KEY_FILE = "public-key.xml";
  private static final String ONE_TYPE =
      "Idemix does not sign a credential's type, so one could pass for another under the same key. Generate a key for each type";
  static final String PROOF_FILE = "key-proof.json";

  private final PublicKey key;
  private final String xml;
  private final @Nullable KeyProof keyProof;
  private final int count;
  private final Optional<Instant> expiry;

  /**
   * Whether the key was made here for its type, so that no copy of it lacks the note that says so.
   */
  private final boolean bornReserved;

  private final @Nullable Accumulator accumulator;

  IdemixVerifyingKey(
      Parsed<PublicKey> parsed,
      @Nullable KeyProof keyProof,
      CredentialType type,
      IssuerFiles files) {
    this.key = parsed.key();
    this.xml = parsed.xml();
    this.keyProof = keyProof;
    this.count = type.attributes().size();
    if (key.r().size() <= count) {
      throw new BadInputException(
          "The key has "
              + key.r().size()
              + " bases, but "
              + count
              + " attributes need "
              + (count + 1));
    }
    Optional<String> reserved = IrmaXml.type(parsed);
    if (reserved.isPresent() && !reserved.get().equals(type.toString())) {
      throw new BadInputException(
          "This key serves the type " + Choices.quoteWhole(reserved.get()) + ". " + ONE_TYPE);
    }
    bornReserved = reserved.isPresent() && keyProof != null;
    expiry = IrmaXml.expiry(parsed);
    accumulator = type.isRevocable() ? new Accumulator(key.n(), fingerprint(), files) : null;
  }

  byte[] fingerprint() {
    return fingerprint(count);
  }

  private byte[] fingerprint(int attributes) {
    return TypeDefinition.fingerprint(scheme(), attributes, elements(attributes));
  }

  Optional<Accumulator> accumulator() {
    return Optional.ofNullable(accumulator);
  }

  @Override
  public Optional<Revocations> revocations() {
    return Optional.ofNullable(accumulator);
  }

  public PublicKey numbers() {
    return key;
  }

  @Override
  public Scheme scheme() {
    return IrmaXml.schemeOf(key.n());
  }

  /** Returns the key in IRMA's XML. */
  public String xml() {
    return xml;
  }

  int count() {
    return count;
  }

  @Override
  public List<byte[]> elements() {
    return elements(count);
  }

  private List<byte[]> elements(int attributes) {
    return Stream.concat(
            Stream.of(key.n(), key.z(), key.s()), key.r().stream().limit(attributes + 1L))
        .map(element -> Octets.fixed(element, key.parameters().modulusBits() / Byte.SIZE))
        .toList();
  }

  @Override
  public Map<String, String> files() {
    Map<String, String> files = new HashMap<>(Map.of(KEY_FILE, xml));
    if (keyProof != null) {
      files.put(PROOF_FILE, keyProof.toText());
    }
    accumulator().ifPresent(revocable -> files.putAll(revocable.files()));
    return files;
  }

  @Override
  public SigningKey readPrivateKey(Path folder) {
    Path file = folder.resolve(IdemixSigningKey.KEY_FILE);
    if (Files.notExists(file)) {
      throw new BadInputException(
          folder + " holds only an issuer's public half. Issuing needs " + file);
    }
    return IdemixSigningKey.read(this, file);
  }

  @Override
  public VerifyingKey derive(CredentialType other) {
    throw new BadInputException(ONE_TYPE);
  }

  @Override
  public Optional<Instant> expiry() {
    return expiry;
  }

  /**
   * A card's fingerprint covers only the bases that a type uses, so there is one for each count.
   */
  @Override
  public Set<String> rivalFingerprints() {
    return IntStream.range(1, bornReserved ? 1 : key.r().size())
        .mapToObj(this::fingerprint)
        .map(HexFormat.of()::formatHex)
        .collect(Collectors.toSet());
  }

  @Override
  public boolean checkWellFormed() {
    if (keyProof == null) {
      return false;
    }
    keyProof.verify(key);
    return true;
  }

  @Override
  public SortedMap<Integer, byte[]> disclosedValues(JsonNode proof) {
    SortedMap<Integer, byte[]> values = new TreeMap<>();
    DisclosureProof.fromJson(proof).disclosed().forEach((i, m) -> values.put(i, Octets.minimal(m)));
    return values;
  }
}
