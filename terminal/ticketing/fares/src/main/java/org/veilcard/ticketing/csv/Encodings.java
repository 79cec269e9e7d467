package org.veilcard.ticketing.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import org.veilcard.ticketing.PilotException;

/** Tells the encodings apart in which spreadsheets and editors save text. */
final class Encodings {
  private static final Charset WESTERN = Charset.forName("windows-1252");

  private Encodings() {}

  static Charset detect(String file, byte[] bytes) {
    if (startsWith(bytes, 'P', 'K', 3, 4) || startsWith(bytes, 0xd0, 0xcf, 0x11, 0xe0)) {
      throw new PilotException(file + " is a workbook or an archive. Save it as CSV.");
    }
    if (startsWith(bytes, 0xff, 0xfe, 0, 0)) {
      return Charset.forName("UTF-32LE");
    }
    // Without a byte order mark, UTF-16 shows in the zero half of the header's first letter.
    if (startsWith(bytes, 0xff, 0xfe) || (bytes.length > 1 && bytes[1] == 0)) {
      return StandardCharsets.UTF_16LE;
    }
    if (startsWith(bytes, 0xfe, 0xff) || startsWith(bytes, 0)) {
      return StandardCharsets.UTF_16BE;
    }
    try {
      var unused = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
      return UTF_8;
    } catch (CharacterCodingException e) {
      return WESTERN;
    }
  }

  /** The text without its byte order mark, and without the end-of-file mark of DOS. */
  static String decode(byte[] bytes, Charset encoding) {
    return new String(bytes, encoding).replaceFirst("^\ufeff+", "").replace("\u001a", "");
  }

  private static boolean startsWith(byte[] bytes, int... prefix) {
    return bytes.length >= prefix.length
        && IntStream.range(0, prefix.length).allMatch(i -> bytes[i] == (byte) prefix[i]);
  }
}
