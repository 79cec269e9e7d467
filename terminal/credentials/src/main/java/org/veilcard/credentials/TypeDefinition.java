package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.veilcard.credentials.spi.Octets;

/** A credential type as a card holds it: "Credential types" in docs/protocol.md. */
public final class TypeDefinition {
  private static final int MAX_BYTES = 256;
  private static final int MAX_LABEL = 120;
  private static final int DEVICE_BIT = 1;
  private static final Pattern LABELLED_ATTRIBUTE =
      Pattern.compile(Attribute.NAME + ":(text|int|date|bool)");

  private final byte[] bytes;
  private final Scheme scheme;
  private final int count;
  private final int textMask;
  private final int guardedMask;
  private final int gateMask;
  private final byte[] keyFingerprint = new byte[Octets.HASH_LENGTH];
  private final String label;
  private final byte[] tokenInformation;
  private final byte[] proverInformation;

  private TypeDefinition(byte[] encoded) {
    bytes = encoded.clone();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    byte code = in.get();
    scheme =
        Arrays.stream(Scheme.values())
            .filter(each -> each.code() == code)
            .findFirst()
            .orElseThrow(() -> new BadInputException("A credential is of an unknown scheme"));
    count = in.get();
    textMask = in.getChar();
    guardedMask = in.getChar();
    gateMask = in.getChar();
    in.get(keyFingerprint);
    label = new String(readLv(in), UTF_8).replaceAll("\\p{C}", "?");
    tokenInformation = readLv(in);
    proverInformation = readLv(in);
    if (in.hasRemaining() || count < 1 || count > scheme.mostAttributes()) {
      throw new BadInputException("A credential's definition is malformed");
    }
  }

  /** Reads a definition that a card has listed. */
  public static TypeDefinition parse(byte[] encoded) {
    try {
      return new TypeDefinition(encoded);
    } catch (BufferUnderflowException e) {
      throw new BadInputException("A credential's definition is cut short", e);
    }
  }

  /** Describes a type under the key with these elements. Prover information is left empty. */
  public static TypeDefinition of(Scheme scheme, CredentialType type, List<byte[]> keyElements) {
    if (scheme.has(Capability.DOCUMENTS)) {
      List<Attribute> all = type.attributes();
      Set<Integer> guarded =
          IntStream.range(0, all.size())
              .filter(i -> all.get(i).isGuarded())
              .boxed()
              .collect(Collectors.toSet());
      return ofDocument(scheme, labelText(type), guarded, type.toString(), keyElements);
    }
    int count = type.attributes().size();
    int text = maskOf(type, each -> each.kind() == AttributeKind.TEXT);
    int gate = type.isGateReadable() ? 1 | maskOf(type, Attribute::isGateReadable) : 0;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(scheme.code());
    out.write(count);
    out.writeBytes(
        ByteBuffer.allocate(3 * Short.BYTES)
            .putShort((short) (text | (type.isDeviceProtected() ? DEVICE_BIT : 0)))
            .putShort((short) maskOf(type, Attribute::isGuarded))
            .putShort((short) gate)
            .array());
    out.writeBytes(fingerprint(scheme, count, keyElements));
    for (byte[] field : List.of(cut(labelText(type)), type.tokenInformation(), new byte[0])) {
      out.write(field.length);
      out.writeBytes(field);
    }
    return new TypeDefinition(out.toByteArray());
  }

  /**
   * Describes a type whose values lie in a signed document. To the card it has one attribute, and
   * no gate may ask for it.
   *
   * @param guarded the positions, from 0, of the disclosures that need the user PIN
   * @param identity all that sets the type apart, of which a label holds only the start
   */
  public static TypeDefinition ofDocument(
      Scheme scheme,
      String label,
      Set<Integer> guarded,
      String identity,
      List<byte[]> keyElements) {
    ByteBuffer out = ByteBuffer.allocate(MAX_BYTES).put((byte) scheme.code()).put((byte) 1);
    out.putShort((short) 0)
        .putShort((short) (guarded.isEmpty() ? 0 : mask(List.of(1))))
        .putShort((short) 0);
    out.put(fingerprint(scheme, 1, keyElements));
    for (byte[] field :
        List.of(cut(label), choice(guarded), Octets.sha256(identity.getBytes(UTF_8)))) {
      out.put((byte) field.length).put(field);
    }
    return new TypeDefinition(Arrays.copyOf(out.array(), out.position()));
  }

  /** Returns 8 bytes with a bit for each of these disclosures, from the top bit of the first on. */
  public static byte[] choice(Set<Integer> positions) {
    long bits = positions.stream().mapToLong(position -> Long.MIN_VALUE >>> position).sum();
    return ByteBuffer.allocate(Long.BYTES).putLong(bits).array();
  }

  /** Chains a key's elements into its fingerprint. */
  public static byte[] fingerprint(Scheme scheme, int count, List<byte[]> elements) {
    byte[] chain =
        Arrays.copyOf(new byte[] {(byte) scheme.code(), (byte) count}, Octets.HASH_LENGTH);
    for (byte[] element : elements) {
      chain = Octets.sha256(chain, element);
    }
    return chain;
  }

  /** Returns the mask with bit i set for each attribute index i. */
  public static int mask(Collection<Integer> indices) {
    return indices.stream().mapToInt(index -> 1 << index).reduce(0, (a, b) -> a | b);
  }

  public byte[] bytes() {
    return bytes.clone();
  }

  public byte[] typeId() {
    return Octets.sha256(bytes);
  }

  public Scheme scheme() {
    return scheme;
  }

  public int count() {
    return count;
  }

  public int textMask() {
    return textMask & ~DEVICE_BIT;
  }

  public boolean isDeviceProtected() {
    return (textMask & DEVICE_BIT) != 0;
  }

  public int guardedMask() {
    return guardedMask;
  }

  public int gateMask() {
    return gateMask;
  }

  public byte[] keyFingerprint() {
    return keyFingerprint.clone();
  }

  /** Returns the label, with control characters replaced. */
  public String label() {
    return label;
  }

  public byte[] tokenInformation() {
    return tokenInformation.clone();
  }

  public byte[] proverInformation() {
    return proverInformation.clone();
  }

  /** Returns the type's name, as far as the label has it. */
  public String name() {
    return label.split("\\(", 2)[0];
  }

  /**
   * Returns the attributes as far as the label and masks describe them. One that the label lacks is
   * named by its index, as in {@code attribute7}, and is an int unless it is text.
   */
  public List<Attribute> attributes() {
    String[] labelled = label.substring(label.indexOf('(') + 1).split("[,)]", -1);
    if (scheme.has(Capability.DOCUMENTS)) {
      return documentAttributes(labelled);
    }
    List<Attribute> attributes = new ArrayList<>();
    for (int index = 1; index <= count; index++) {
      int bit = 1 << index;
      Matcher match =
          LABELLED_ATTRIBUTE.matcher(index <= labelled.length ? labelled[index - 1] : "");
      AttributeKind fallback = (textMask & bit) != 0 ? AttributeKind.TEXT : AttributeKind.INT;
      Attribute attribute =
          match.matches()
              ? Attribute.parse(match.group())
              : Attribute.of("attribute" + index, fallback);
      if ((guardedMask & bit) != 0) {
        attribute = attribute.guarded();
      }
      attributes.add((gateMask & bit) != 0 ? attribute : attribute.hiddenFromGates());
    }
    return attributes;
  }

  /** Only the label tells a document's attributes, so those that it has no room for are missing. */
  private List<Attribute> documentAttributes(String[] labelled) {
    BigInteger guarded = Octets.number(tokenInformation);
    List<Attribute> attributes = new ArrayList<>();
    for (int i = 0; i < labelled.length && LABELLED_ATTRIBUTE.matcher(labelled[i]).matches(); i++) {
      Attribute attribute = Attribute.parse(labelled[i]);
      attributes.add(
          guarded.testBit(Long.SIZE - 1 - i) ? attribute.guarded() : attribute.hiddenFromGates());
    }
    return attributes;
  }

  private static int maskOf(CredentialType type, Predicate<Attribute> test) {
    List<Attribute> attributes = type.attributes();
    return mask(
        IntStream.rangeClosed(1, attributes.size())
            .filter(index -> test.test(attributes.get(index - 1)))
            .boxed()
            .toList());
  }

  private static String labelText(CredentialType type) {
    return type.attributes().stream()
        .map(attribute -> attribute.name() + ":" + attribute.kind())
        .collect(joining(",", type.name() + "(", ")"));
  }

  private static byte[] cut(String text) {
    // An encoder stops before the first character that does not fit whole.
    ByteBuffer out = ByteBuffer.allocate(MAX_LABEL);
    UTF_8.newEncoder().encode(CharBuffer.wrap(text), out, true);
    return Arrays.copyOf(out.array(), out.position());
  }

  private static byte[] readLv(ByteBuffer in) {
    byte[] value = new byte[Byte.toUnsignedInt(in.get())];
    in.get(value);
    return value;
  }
}
