package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Reads text as UTF-8, or as its byte order mark or the caller says. It never guesses an encoding,
 * since a wrong guess would garble names without a word.
 */
public final class TextFiles {
  private TextFiles() {}

  /** Returns a file's text with LF line ends, or throws {@link BadInputException}. */
  public static String read(Path file, int maxBytes) {
    return parse(file, maxBytes, text -> text);
  }

  /** Reads and parses a file, and puts its name before any complaint of the parser. */
  public static <T> T parse(Path file, int maxBytes, Function<String, T> parser) {
    return parse(file, maxBytes, TextFiles::decode, parser);
  }

  /** The same, for a file that is in {@code encoding} unless it has a byte order mark. */
  public static <T> T parse(Path file, Charset encoding, int maxBytes, Function<String, T> parser) {
    return parse(
        file, maxBytes, bytes -> decode(bytes, encoding, "It " + complaint(encoding)), parser);
  }

  private static <T> T parse(
      Path file, int maxBytes, Function<byte[], String> decoder, Function<String, T> parser) {
    try {
      return parser.apply(decoder.apply(readBytes(file, maxBytes)));
    } catch (IOException e) {
      throw new BadInputException("Cannot read " + file + ": " + SafeFiles.reason(e), e);
    } catch (BadInputException e) {
      throw new BadInputException("Cannot use " + file + ". " + e.getMessage(), e);
    }
  }

  /** Decodes a text file's bytes, and gives it LF line ends. */
  public static String decode(byte[] bytes) {
    return decode(bytes, UTF_8, "It is not UTF-8 text. Save it as UTF-8");
  }

  private static String decode(byte[] bytes, Charset encoding, String complaint) {
    String text;
    try (Reader reader = reader(new ByteArrayInputStream(bytes), encoding)) {
      text = IOUtils.toString(reader);
    } catch (IOException e) {
      throw new BadInputException(complaint, e);
    }
    if (text.indexOf(0) >= 0) {
      throw new BadInputException(complaint);
    }
    return withoutBom(text).replace("\r\n", "\n").replace('\r', '\n');
  }

  /**
   * Reads the bytes as their byte order mark says, and without one as {@code encoding}. The reader
   * throws {@link CharacterCodingException} at bytes that are not text in that encoding.
   */
  public static Reader reader(InputStream bytes, Charset encoding) throws IOException {
    BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get();
    Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : encoding;
    return new InputStreamReader(in, charset.newDecoder());
  }

  /** What to tell someone whose file cannot be decoded. It follows the file's name. */
  public static String complaint(Charset encoding) {
    return "is not "
        + encoding.name()
        + " text. Save it as UTF-8 (\"CSV UTF-8\" in a spreadsheet), or name its encoding, as in --encoding windows-1252";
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
