package org.veilcard.cli.flash;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Text;

/**
 * A MULTOS certificate to load (ALC) or delete (ADC) an application. It comes bare, or inside the
 * key management authority's response (.alr or .adr).
 */
final class Certificate {
  private static final int OFFSET_IN_RESPONSE = 46;
  private static final int KIND = 2;
  private static final int SIGNATURE_SIZE = 15;
  private static final int PERMISSIONS = 26;
  private static final int AID = 120;
  private static final int MAX_AID_BYTES = 16;
  private static final int DIR_SIZE = 152;
  private static final int FLAGS = 156;
  private static final int ACCESS_LIST = 159;
  private static final int HASH_SIZE = 161;
  private static final int HASH_END = 182;
  private static final int OPEN_DATA_BYTES = 157;

  private final Path file;
  private final byte[] bytes;

  private Certificate(Path file, char kind, String name) throws IOException {
    byte[] content = BinaryFile.read(file);
    boolean wrapped = new String(content, StandardCharsets.ISO_8859_1).matches("(?s)A[LD]CR.*");
    int start = wrapped ? OFFSET_IN_RESPONSE : 0;
    int length = content.length < start + HASH_END ? 0 : ByteBuffer.wrap(content).getChar(start);
    if (length < HASH_END || start + length > content.length || content[start + KIND] != kind) {
      throw Failure.usage(
          "%s is cut short or is not a MULTOS %s certificate. Check the path."
              .formatted(file, name));
    }
    this.file = file;
    this.bytes = Arrays.copyOfRange(content, start, start + length);
  }

  static Certificate toLoad(Path file) throws IOException {
    return new Certificate(file, 'C', "load");
  }

  static Certificate toDelete(Path file) throws IOException {
    return new Certificate(file, 'D', "delete");
  }

  byte[] bytes() {
    return bytes.clone();
  }

  /** Refuses a certificate that would load or delete some other application. */
  Certificate requireAid(String expected) {
    String aid = Text.hex(slice(AID + 1, AID + 1 + Math.min(bytes[AID] & 0xFF, MAX_AID_BYTES)));
    if (!aid.equals(expected)) {
      throw Failure.usage(
          "%s is for the application %s. Get a certificate for %s.".formatted(file, aid, expected));
    }
    return this;
  }

  /** Refuses before the card would, after the whole unit had been sent. */
  void requireCode(byte[] code) {
    byte[] hash = sha1(code);
    if (bytes[HASH_SIZE] != hash.length) {
      throw Failure.usage(
          file + " has no SHA-1 code hash, the only kind known here. Load it with MUtil.");
    }
    if (!Arrays.equals(slice(HASH_SIZE + 1, HASH_END), hash)) {
      throw Failure.usage(
          file + " was made for other code than this ALU's. Each build needs its own ALC.");
    }
  }

  /** The data of OPEN MEL APPLICATION: slices of the certificate, and the size of the KTU. */
  byte[] openData(LoadUnit unit) {
    return ByteBuffer.allocate(OPEN_DATA_BYTES)
        .put(slice(PERMISSIONS, DIR_SIZE))
        .put(slice(SIGNATURE_SIZE, SIGNATURE_SIZE + Short.BYTES))
        .putShort((short) unit.part(LoadUnit.Part.KTU).length)
        .put(slice(DIR_SIZE, FLAGS))
        .put(slice(ACCESS_LIST, HASH_END))
        .array();
  }

  private byte[] slice(int from, int to) {
    return Arrays.copyOfRange(bytes, from, to);
  }

  private static byte[] sha1(byte[] data) {
    try {
      return MessageDigest.getInstance("SHA-1").digest(data);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-1", e);
    }
  }
}
