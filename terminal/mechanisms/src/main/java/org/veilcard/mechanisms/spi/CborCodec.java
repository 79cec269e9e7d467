package org.veilcard.mechanisms.spi;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.dataformat.cbor.databind.CBORMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.mechanisms.MechanismKeys;

/**
 * Serialises one mechanism's records as two CBOR items: a label such as {@code ps presentation 1},
 * and the record as an array of its components. Leaving out the components' names keeps the sizes
 * that are compared close to those of the mathematics.
 */
public final class CborCodec {
  /** Above the largest thing that is serialised: 100 of the longest claims, in SD-JWT's base64. */
  public static final int MOST_BYTES = 2 << 20;

  private static final int FORMAT = 1;

  /** What is serialised. Each has its own label, so that none can be mistaken for another. */
  public enum Item {
    SECRET_KEY,
    PUBLIC_KEY,
    MESSAGE,
    CREDENTIAL,
    PRESENTATION;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  private final String mechanism;
  private final ObjectMapper mapper;

  public CborCodec(String mechanism) {
    this(mechanism, new ByteForms());
  }

  public CborCodec(String mechanism, ByteForms forms) {
    this.mechanism = mechanism;
    this.mapper =
        CBORMapper.builder()
            .annotationIntrospector(new RecordsAsArrays())
            .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL))
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .addModule(forms.module())
            .build();
  }

  /** Returns the type of a generic record, such as {@code Box<Content>}. */
  public static JavaType typeOf(Class<?> generic, JavaType parameter) {
    return TypeFactory.defaultInstance().constructParametricType(generic, parameter);
  }

  public static JavaType typeOf(Class<?> plain) {
    return TypeFactory.defaultInstance().constructType(plain);
  }

  public String mechanism() {
    return mechanism;
  }

  public byte[] write(Item item, Object value) {
    // Written from a tree, every array has its length in front, which is shorter.
    JsonNode tree = mapper.valueToTree(value);
    try {
      return Octets.join(mapper.writeValueAsBytes(label(item)), mapper.writeValueAsBytes(tree));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public MechanismKeys writeKeys(Object secretKey, Object publicKey) {
    return new MechanismKeys(write(Item.SECRET_KEY, secretKey), write(Item.PUBLIC_KEY, publicKey));
  }

  /** Reads what {@link #write} wrote, or throws {@link BadInputException}. */
  public <T> T read(Item item, byte[] bytes, Class<T> type) {
    return read(item, bytes, typeOf(type));
  }

  /** As {@link #read(Item, byte[], Class)}, for a record with a type parameter. */
  @SuppressWarnings("TypeParameterUnusedInFormals") // A JavaType cannot carry T.
  <T> T read(Item item, byte[] bytes, JavaType type) {
    if (bytes.length > MOST_BYTES) {
      throw new BadInputException("The " + item + " has more than " + MOST_BYTES + " bytes");
    }
    try (JsonParser parser = mapper.createParser(bytes)) {
      String found = parser.nextTextValue();
      if (!label(item).equals(found)) {
        throw new BadInputException(
            "Expected '%s', but found %s"
                .formatted(label(item), found == null ? "no label" : Choices.quote(found)));
      }
      parser.clearCurrentToken();
      JsonNode tree = mapper.readValue(parser, JsonNode.class);
      T value = tree == null ? null : mapper.treeToValue(tree, type);
      // Jackson passes over items after a record's last, and converts between types.
      if (value == null || !mapper.valueToTree(value).equals(tree)) {
        throw new BadInputException("The " + item + " has a part too many, or of another type");
      }
      return value;
    } catch (IOException e) {
      // Our own checks name their cause. Jackson's messages may quote a secret key.
      String cause =
          e.getCause() instanceof BadInputException ours ? String.valueOf(ours.getMessage()) : "";
      throw new BadInputException(
          "The "
              + item
              + " is "
              + (cause.isEmpty() ? "damaged or cut short" : "invalid. " + cause));
    }
  }

  private String label(Item item) {
    return mechanism + " " + item + " " + FORMAT;
  }

  private static final class RecordsAsArrays extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public JsonFormat.@Nullable Value findFormat(Annotated annotated) {
      return annotated instanceof AnnotatedClass && annotated.getRawType().isRecord()
          ? JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY)
          : null;
    }
  }
}
