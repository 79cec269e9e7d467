package org.veilcard.card;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.CardInfo.Feature;
import org.veilcard.card.CardInfo.Route;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.TypeDefinition;

/** Reads the replies that all schemes share. Does no I/O, and trusts no byte. */
final class Replies {
  private static final int VERSION = 1;
  private static final int TAG_TEMPLATE = 0x6F;
  private static final int TAG_PARAMETERS = 0x62;
  private static final int TAG_GREETING = 0x85;
  private static final int TAG_DESCRIPTION = 0xA5;
  private static final int DESCRIPTION_BYTES = 6;
  private static final int SHELVES = 4;
  private static final int LOG_RECORDS = 8;
  private static final int TYPE_PREFIX_BYTES = 8;
  private static final int ASKED = 0x8000;
  private static final int LOG_ON = 1;
  private static final int LOSS_CODE_SET = 2;
  private static final HexFormat HEX = HexFormat.of();

  private Replies() {}

  /** The description in a reply to SELECT, or null if the platform answered in its own way. */
  static byte @Nullable [] descriptionIn(byte[] fileControl) {
    byte[] description = objectIn(fileControl, TAG_DESCRIPTION);
    return description != null && description.length >= DESCRIPTION_BYTES ? description : null;
  }

  /** The nonce of a quick channel in a reply to SELECT, or null if GREET has to fetch one. */
  static byte @Nullable [] greetingIn(byte[] fileControl) {
    return objectIn(fileControl, TAG_GREETING);
  }

  private static byte @Nullable [] objectIn(byte[] fileControl, int wanted) {
    try {
      FieldReader outer = new FieldReader(fileControl, "file control template");
      int template = outer.u8();
      boolean known = template == TAG_TEMPLATE || template == TAG_PARAMETERS;
      FieldReader in = new FieldReader(known ? outer.lv() : new byte[0], "");
      while (true) {
        int tag = in.u8();
        byte[] value = in.lv();
        if (tag == wanted) {
          return value;
        }
      }
    } catch (MalformedReplyException absent) {
      return null;
    }
  }

  static CardInfo info(byte[] description) throws MalformedReplyException {
    FieldReader in = new FieldReader(description, "description");
    int version = in.u8();
    if (version != VERSION) {
      throw Refusals.unsupported(
          "The card speaks version %d of the protocol, and this terminal version %d."
              .formatted(version, VERSION),
          "Upgrade Veilcard.");
    }
    int platform = in.u8();
    return new CardInfo(
        switch (platform) {
          case 1 -> "Java Card";
          case 2 -> "MULTOS";
          default -> "platform " + platform;
        },
        choice(CardInfo.State.values(), in),
        schemes(in.u8()),
        flags(Feature.values(), feature -> feature.bit, in.u8()),
        routes(in.u8()),
        flags(CardInfo.ProofKind.values(), Replies::index, in.remaining() == 0 ? 0 : in.u8()));
  }

  static SelfTest selfTest(FieldReader in) throws MalformedReplyException {
    Set<Scheme> schemes = schemes(in.u8());
    int routes = in.u8() | (in.remaining() == 0 ? 0 : in.u8() << Byte.SIZE);
    SelfTest test = new SelfTest(schemes, routes(routes));
    in.end();
    return test;
  }

  static CardStatus status(FieldReader in) throws MalformedReplyException {
    long pool = in.u32();
    long free = in.u32();
    int ram = in.u16();
    int slots = in.u8();
    int userTries = in.u8();
    int adminTries = in.u8();
    int flags = in.u8();
    in.end();
    boolean logOn = (flags & LOG_ON) != 0;
    return new CardStatus(
        pool, free, ram, slots, userTries, adminTries, logOn, (flags & LOSS_CODE_SET) != 0);
  }

  static StoredCredential credential(int slot, FieldReader in) throws MalformedReplyException {
    int tokens = in.u16();
    FieldReader stock = new FieldReader(in.bytes(4 * SHELVES), "shelves");
    try {
      TypeDefinition definition = TypeDefinition.parse(in.rest());
      List<Attribute> attributes = List.copyOf(definition.attributes());
      List<StoredCredential.Shelf> shelves = new ArrayList<>();
      for (int i = 0; i < SHELVES; i++) {
        List<Integer> disclosed = positions(stock.u16());
        int count = stock.u16();
        if (disclosed.stream().anyMatch(position -> position > attributes.size())) {
          throw in.fault("names an attribute that does not exist");
        }
        if (count > 0) {
          shelves.add(
              new StoredCredential.Shelf(
                  disclosed.stream().map(position -> attributes.get(position - 1)).toList(),
                  count));
        }
      }
      return new StoredCredential(
          slot,
          HEX.formatHex(definition.typeId()),
          definition.name(),
          definition.scheme(),
          HEX.formatHex(definition.keyFingerprint()),
          attributes,
          tokens,
          List.copyOf(shelves));
    } catch (BadInputException e) {
      throw in.fault("cannot be read. " + e.getMessage());
    }
  }

  static Map<String, Object> values(StoredCredential credential, FieldReader in)
      throws MalformedReplyException {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Attribute attribute : credential.attributes()) {
      byte[] value = in.lv();
      Object decoded;
      try {
        decoded = AttributeValues.decode(credential.scheme(), attribute.kind(), value);
      } catch (BadInputException notOfItsKind) {
        // Another issuer may encode in its own way, and the holder should still see the value.
        decoded = "0x" + HEX.formatHex(value);
      }
      // A label that repeats a name must not hide a value from an audit.
      values.merge(attribute.name(), decoded, (first, second) -> first + ", " + second);
    }
    in.end();
    return Collections.unmodifiableMap(values);
  }

  static List<LogRecord> log(FieldReader in) throws MalformedReplyException {
    List<LogRecord> records = new ArrayList<>();
    while (in.remaining() > 0 && records.size() < LOG_RECORDS) {
      String type = HEX.formatHex(in.bytes(TYPE_PREFIX_BYTES));
      int mask = in.u16();
      LogRecord.Kind asked = mask == ASKED ? LogRecord.Kind.PSEUDONYM : LogRecord.Kind.ASKED;
      LogRecord.Kind kind = (mask & ASKED) == 0 ? LogRecord.Kind.SHOWN : asked;
      LogRecord.Role role = choice(LogRecord.Role.values(), in);
      long station = in.u32();
      long time = in.u32();
      Optional<LogRecord.Entry> entry =
          station == 0 && time == 0
              ? Optional.empty()
              : Optional.of(new LogRecord.Entry(station, Instant.ofEpochSecond(time)));
      // The top bit is taken, so a card logs attribute 15 in bit 0.
      int attributes = (mask & ~ASKED) | ((mask & 1) * ASKED);
      records.add(new LogRecord(type, positions(attributes), role, entry, kind));
    }
    in.end();
    return List.copyOf(records);
  }

  private static List<Integer> positions(int mask) {
    return IntStream.range(1, Short.SIZE).filter(i -> (mask >> i & 1) != 0).boxed().toList();
  }

  private static Set<Scheme> schemes(int bits) {
    return flags(Scheme.values(), scheme -> scheme.code() - 1, bits);
  }

  private static Set<Route> routes(int bits) {
    return flags(Route.values(), Replies::index, bits);
  }

  /** The constants of features, routes and proofs are declared in the order of their bits. */
  @SuppressWarnings("EnumOrdinal")
  private static int index(Enum<?> constant) {
    return constant.ordinal();
  }

  private static <E> Set<E> flags(E[] all, ToIntFunction<E> bit, int bits) {
    return Collections.unmodifiableSet(
        new LinkedHashSet<>(
            Arrays.stream(all).filter(each -> (bits >> bit.applyAsInt(each) & 1) != 0).toList()));
  }

  private static <E> E choice(E[] all, FieldReader in) throws MalformedReplyException {
    int code = in.u8();
    if (code >= all.length) {
      throw in.fault("has the unknown code " + code);
    }
    return all[code];
  }
}
