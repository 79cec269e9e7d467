package org.veilcard.credentials.internal.idemix;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.SigningKey;
import org.veilcard.credentials.internal.VerifyingKey;
import org.veilcard.credentials.internal.idemix.IrmaXml.Parsed;

/** An Idemix public key, used for credentials with a fixed number of attributes. */
public final class IdemixVerifyingKey implements VerifyingKey {
  static final String KEY_FILE = "public-key.xml";
  static final String PROOF_FILE = "key-proof.json";

  private final PublicKey key;
  private final String xml;
  private final @Nullable KeyProof keyProof;
  private final int count;

  IdemixVerifyingKey(Parsed<PublicKey> parsed, @Nullable KeyProof keyProof, CredentialType type) {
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
  }

  public PublicKey numbers() {
    return key;
  }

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
    return Stream.concat(Stream.of(key.n(), key.z(), key.s()), key.r().stream().limit(count + 1L))
        .map(element -> Bytes.fixed(element, key.parameters().modulusBits() / Byte.SIZE))
        .toList();
  }

  @Override
  public Map<String, String> files() {
    return keyProof == null
        ? Map.of(KEY_FILE, xml)
        : Map.of(KEY_FILE, xml, PROOF_FILE, keyProof.toText());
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
    throw new BadInputException(
        "Idemix does not sign a credential's type, so one could pass for another under the same"
            + " key. Generate a key for each type");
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
    DisclosureProof.fromJson(proof).disclosed().forEach((i, m) -> values.put(i, Bytes.minimal(m)));
    return values;
  }

  @Override
  public void verify(JsonNode proof, byte[] context, byte[] nonce) {
    key.verify(DisclosureProof.fromJson(proof), count, Bytes.number(context), Bytes.number(nonce));
  }
}
