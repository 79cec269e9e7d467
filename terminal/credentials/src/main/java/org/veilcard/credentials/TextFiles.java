package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/** Reads text as editors and shells save it: UTF-8 or UTF-16, with any line ends, BOM or not. */
public final class TextFiles {
  private TextFiles() {}

  /** Returns a file's text with LF line ends, or throws {@link BadInputException}. */
  public static String read(Path file, int maxBytes) {
    return parse(file, maxBytes, text -> text);
  }

  /** Reads and parses a file, and puts its name before any complaint of the parser. */
  public static <T> T parse(Path file, int maxBytes, Function<String, T> parser) {
    try {
      return parser.apply(decode(readBytes(file, maxBytes)));
    } catch (IOException e) {
      throw new BadInputException("Cannot read " + file + ": " + SafeFiles.reason(e), e);
    } catch (BadInputException e) {
      throw new BadInputException("Cannot use " + file + ". " + e.getMessage(), e);
    }
  }

  /** Decodes a text file's bytes. Without a BOM, UTF-16 is known by the zero byte of ASCII. */
  public static String decode(byte[] bytes) {
    int start = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
    String text;
    if (start == 0xFEFF || (start != 0 && bytes[0] == 0)) {
      text = new String(bytes, UTF_16BE);
    } else if (start == 0xFFFE || (start != 0 && bytes[1] == 0)) {
      text = new String(bytes, UTF_16LE);
    } else {
      text = utf8(ByteBuffer.wrap(bytes));
    }
    return withoutBom(text).replace("\r\n", "\n").replace('\r', '\n');
  }

  static String withoutBom(String text) {
    return text.replaceFirst("^\\uFEFF+", "");
  }

  private static byte[] readBytes(Path file, int maxBytes) throws IOException {
    if (Files.isDirectory(file)) {
      throw new BadInputException("It is a folder, not a file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(maxBytes);
      if (in.read() >= 0) {
        throw new BadInputException("It is larger than the limit of " + maxBytes + " bytes");
      }
      return bytes;
    }
  }

  /** Decodes UTF-8, refusing what {@code new String} would silently replace. */
  static String utf8(ByteBuffer bytes) {
    try {
      return UTF_8.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException e) {
      throw new BadInputException("The text is not valid UTF-8", e);
    }
  }
}
