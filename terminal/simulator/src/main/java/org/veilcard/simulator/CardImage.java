package org.veilcard.simulator;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.bouncycastle.crypto.digests.SHA256Digest;

/** The contents of a card file, and their encoding, which {@code docs/simulator.md} describes. */
record CardImage(CardSpec spec, Map<String, byte[]> sections) {
  static final int VERSION = 2;
  static final int MAX_BYTES = 32 << 20;
  static final int DIGEST_BYTES = 32;

  private static final byte[] MAGIC = "VEILCARD".getBytes(US_ASCII);
  static final int HEADER_BYTES = MAGIC.length + Short.BYTES + Integer.BYTES;

  /** In the order of their codes, from 1. */
  private static final List<Platform> PLATFORMS = List.of(Platform.JAVA_CARD, Platform.MULTOS);

  byte[] encode() throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(body);
    out.writeByte(PLATFORMS.indexOf(spec.platform()) + 1);
    out.writeUTF(spec.profile().label());
    out.writeBoolean(spec.unprotected());
    out.writeShort(spec.poolPages());
    out.writeByte(spec.quirks().size());
    for (Quirk quirk : new TreeSet<>(spec.quirks())) {
      out.writeUTF(quirk.label());
    }
    out.writeInt(sections.size());
    for (Map.Entry<String, byte[]> section : new TreeMap<>(sections).entrySet()) {
      out.writeUTF(section.getKey());
      out.writeInt(section.getValue().length);
      out.write(section.getValue());
    }
    return seal(body.toByteArray());
  }

  /** Puts the header in front of a body and the digest behind it. */
  static byte[] seal(byte[] body) {
    ByteBuffer file = ByteBuffer.allocate(HEADER_BYTES + body.length + DIGEST_BYTES);
    file.put(MAGIC).putShort((short) VERSION).putInt(body.length).put(body);
    return file.put(digest(file.array(), file.position())).array();
  }

  /**
   * Reads a whole file.
   *
   * @throws IllegalArgumentException with a message that continues the file's name
   */
  static CardImage decode(byte[] file) {
    int compared = Math.min(file.length, MAGIC.length);
    if (!Arrays.equals(file, 0, compared, MAGIC, 0, compared)) {
      throw new IllegalArgumentException("is not a card file. Check the name.");
    }
    if (file.length < HEADER_BYTES) {
      throw damaged(file.length == 0 ? "it is empty" : "it is truncated");
    }
    ByteBuffer header = ByteBuffer.wrap(file).position(MAGIC.length);
    int version = Short.toUnsignedInt(header.getShort());
    if (version > VERSION) {
      throw new IllegalArgumentException(
          "has format %d, and this version reads up to %d. Use a newer Veilcard."
              .formatted(version, VERSION));
    }
    long length = HEADER_BYTES + Integer.toUnsignedLong(header.getInt()) + DIGEST_BYTES;
    if (file.length < length) {
      throw damaged("it is truncated, to " + file.length + " of " + length + " bytes");
    }
    int end = file.length - DIGEST_BYTES;
    if (!Arrays.equals(digest(file, end), Arrays.copyOfRange(file, end, file.length))) {
      throw damaged("its checksum is wrong");
    }
    try {
      return read(
          new DataInputStream(new ByteArrayInputStream(file, HEADER_BYTES, end - HEADER_BYTES)),
          version);
    } catch (IOException e) {
      throw damaged("its sections are malformed");
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "describes a card that this version cannot simulate. " + e.getMessage(), e);
    }
  }

  private static CardImage read(DataInputStream in, int version) throws IOException {
    int platform = in.readUnsignedByte();
    if (platform < 1 || platform > PLATFORMS.size()) {
      throw new IllegalArgumentException("Unknown platform " + platform + ".");
    }
    Profile profile = version == 1 ? Profile.FULL : Profile.labelled(in.readUTF());
    boolean unprotected = in.readBoolean();
    int poolPages = in.readUnsignedShort();
    Set<Quirk> quirks = EnumSet.noneOf(Quirk.class);
    for (int left = in.readUnsignedByte(); left > 0; left--) {
      quirks.add(Quirk.labelled(in.readUTF()));
    }
    Map<String, byte[]> sections = new TreeMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      String name = in.readUTF();
      int length = in.readInt();
      if (length < 0 || length > in.available() || sections.containsKey(name)) {
        throw new IOException("bad section");
      }
      sections.put(name, in.readNBytes(length));
    }
    if (in.available() > 0 || sections.isEmpty()) {
      throw new IOException("bad section count");
    }
    CardSpec spec =
        new CardSpec(PLATFORMS.get(platform - 1), profile, quirks, poolPages, unprotected);
    if (version == 1) {
      CardMigration.fromFormatOne(spec.platform(), sections);
    }
    return new CardImage(spec, sections);
  }

  private static IllegalArgumentException damaged(String how) {
    return new IllegalArgumentException("is damaged: " + how + ". Make a new card.");
  }

  private static byte[] digest(byte[] bytes, int length) {
    SHA256Digest sha256 = new SHA256Digest();
    sha256.update(bytes, 0, length);
    byte[] digest = new byte[DIGEST_BYTES];
    sha256.doFinal(digest, 0);
    return digest;
  }
}
