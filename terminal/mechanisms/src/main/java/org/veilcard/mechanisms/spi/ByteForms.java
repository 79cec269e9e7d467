package org.veilcard.mechanisms.spi;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.util.function.Function;
import org.veilcard.credentials.BadInputException;

/** Tells a {@link CborCodec} which types are single byte strings, such as a group's elements. */
public final class ByteForms {
  private final SimpleModule module = new SimpleModule();

  /** {@code decode} throws {@link BadInputException} for bytes that are no valid value. */
  public <T> ByteForms add(Class<T> type, Function<T, byte[]> encode, Function<byte[], T> decode) {
    module.addSerializer(
        type,
        new JsonSerializer<T>() {
          @Override
          public void serialize(T value, JsonGenerator out, SerializerProvider unused)
              throws IOException {
            out.writeBinary(encode.apply(value));
          }
        });
    module.addDeserializer(
        type,
        new JsonDeserializer<T>() {
          @Override
          public T deserialize(JsonParser in, DeserializationContext unused) throws IOException {
            if (!in.hasToken(JsonToken.VALUE_EMBEDDED_OBJECT)) {
              throw JsonMappingException.from(in, "A byte string was expected");
            }
            try {
              return decode.apply(in.getBinaryValue());
            } catch (BadInputException e) {
              throw JsonMappingException.from(in, e.getMessage(), e);
            }
          }
        });
    return this;
  }

  Module module() {
    return module;
  }
}
