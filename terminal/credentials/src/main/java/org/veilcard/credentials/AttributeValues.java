package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.veilcard.credentials.spi.Octets;

/** Attribute values: from what people give, to what a card holds, and back. */
public final class AttributeValues {
  private static final int MAX_TEXT_BYTES = 128;
  private static final int LAST_YEAR = 9999;

  private AttributeValues() {}

  /** Implements {@link Attribute#value}. */
  public static Object normalise(Attribute attribute, Object given) {
    return switch (attribute.kind()) {
      case TEXT -> text(attribute, given);
      case INT -> integer(attribute, given);
      case DATE -> date(attribute, given);
      case BOOL -> bool(attribute, given);
    };
  }

  /** Checks a whole credential's values, and returns them as a card takes them, in order. */
  public static List<byte[]> encode(Scheme scheme, CredentialType type, Map<String, ?> given) {
    Map<String, Object> values = type.values(given);
    return type.ownAttributes().stream()
        .map(each -> encode(scheme, each, Objects.requireNonNull(values.get(each.name()))))
        .toList();
  }

  /** Checks one value, and returns it as a card takes it. */
  public static byte[] encode(Scheme scheme, Attribute attribute, Object given) {
    return switch (attribute.kind()) {
      case TEXT ->
          org.bouncycastle.util.Arrays.concatenate(
              scheme.provider().textPrefix(), text(attribute, given).getBytes(UTF_8));
      case INT -> minimal(integer(attribute, given));
      case DATE -> {
        LocalDate date = date(attribute, given);
        yield minimal(
            date.getYear() * 10_000L + date.getMonthValue() * 100L + date.getDayOfMonth());
      }
      case BOOL -> minimal(bool(attribute, given) ? 1 : 0);
    };
  }

  /** Reads a card's value, or throws {@link BadInputException} if it is not of this kind. */
  public static Object decode(Scheme scheme, AttributeKind kind, byte[] value) {
    return switch (kind) {
      case TEXT -> decodeText(scheme.provider().textPrefix(), value);
      case INT -> decodeNumber(kind, value, Long.MAX_VALUE);
      case DATE -> decodeDate((int) decodeNumber(kind, value, LAST_YEAR * 10_000L + 1231));
      case BOOL -> decodeNumber(kind, value, 1) == 1;
    };
  }

  private static String text(Attribute attribute, Object given) {
    if (!(given instanceof CharSequence text) || !UTF_8.newEncoder().canEncode(text)) {
      throw unfit(attribute, given, "text");
    }
    int length = text.toString().getBytes(UTF_8).length;
    if (length > MAX_TEXT_BYTES) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "The value of '%s' is too long: %d bytes of UTF-8, where %d is the limit",
              attribute.name(),
              length,
              MAX_TEXT_BYTES));
    }
    return text.toString();
  }

  private static long integer(Attribute attribute, Object given) {
    String digits = Choices.strip(given.toString());
    if (!digits.matches("\\+?[0-9]{1,40}") || new BigInteger(digits).bitLength() >= Long.SIZE) {
      throw unfit(attribute, given, "a whole number from 0 to " + Long.MAX_VALUE);
    }
    return Long.parseLong(digits);
  }

  private static LocalDate date(Attribute attribute, Object given) {
    String expected = "a date such as 1990-01-31";
    try {
      LocalDate date = LocalDate.parse(Choices.strip(given.toString()));
      if (date.getYear() < 1 || date.getYear() > LAST_YEAR) {
        throw unfit(attribute, given, expected);
      }
      return date;
    } catch (DateTimeException e) {
      throw unfit(attribute, given, expected);
    }
  }

  private static boolean bool(Attribute attribute, Object given) {
    return switch (Choices.strip(given.toString()).toLowerCase(Locale.ROOT)) {
      case "true", "yes", "1" -> true;
      case "false", "no", "0" -> false;
      default -> throw unfit(attribute, given, "true or false");
    };
  }

  private static byte[] minimal(long number) {
    return Octets.minimal(BigInteger.valueOf(number));
  }

  private static String decodeText(byte[] prefix, byte[] value) {
    int length = value.length - prefix.length;
    if (length < 0
        || length > MAX_TEXT_BYTES
        || !Arrays.equals(prefix, Arrays.copyOf(value, prefix.length))) {
      throw notOfKind(AttributeKind.TEXT);
    }
    return TextFiles.utf8(ByteBuffer.wrap(value, prefix.length, length));
  }

  private static long decodeNumber(AttributeKind kind, byte[] value, long largest) {
    BigInteger number = Octets.number(value);
    if (number.compareTo(BigInteger.valueOf(largest)) > 0) {
      throw notOfKind(kind);
    }
    return number.longValueExact();
  }

  private static LocalDate decodeDate(int yyyymmdd) {
    if (yyyymmdd < 10_000) {
      throw notOfKind(AttributeKind.DATE);
    }
    try {
      return LocalDate.of(yyyymmdd / 10_000, yyyymmdd / 100 % 100, yyyymmdd % 100);
    } catch (DateTimeException e) {
      throw notOfKind(AttributeKind.DATE);
    }
  }

  private static BadInputException notOfKind(AttributeKind kind) {
    return new BadInputException("A value is not a valid " + kind);
  }

  private static BadInputException unfit(Attribute attribute, Object given, String expected) {
    return new BadInputException(
        "'"
            + attribute.name()
            + "' takes "
            + expected
            + ", not "
            + Choices.quote(given.toString()));
  }
}
