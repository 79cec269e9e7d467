package org.veilcard.simulator.internal.javacard;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javacard.framework.Applet;
import org.jspecify.annotations.Nullable;

/**
 * The fields of the applet's {@code Persistent} class, as sections named after them. A card file
 * knows nothing else of the applet, so every other class may change shape.
 */
final class DurableState {
  private static final String CLASS_NAME = "Persistent";

  /** The live arrays, of bytes or of shorts. */
  private final Map<String, Object> arrays = new TreeMap<>();

  DurableState(Applet applet) {
    Object persistent = find(applet);
    if (persistent == null) {
      return;
    }
    for (Field field : Fields.of(persistent)) {
      if (!Modifier.isFinal(field.getModifiers())) {
        throw new BrokenRule(field + " is not final.");
      }
      add(field.getName(), Fields.get(field, persistent));
    }
  }

  /** Has the heap report the wear of each array under the name of its section. */
  void nameArrays(Heap heap) {
    arrays.forEach((name, array) -> heap.name(array, name));
  }

  Map<String, byte[]> save() {
    Map<String, byte[]> sections = new TreeMap<>();
    arrays.forEach((name, array) -> sections.put(name, bytesOf(array)));
    return sections;
  }

  /** A field without a section keeps the value that it was installed with. */
  void restore(Map<String, byte[]> sections) {
    sections.forEach(
        (name, bytes) -> {
          Object array = arrays.get(name);
          if (array == null) {
            throw new IllegalArgumentException("the applet has no '" + name + "'");
          }
          int size = bytesOf(array).length;
          if (size != bytes.length) {
            throw new IllegalArgumentException(
                "'%s' has %d bytes, and the applet's has %d".formatted(name, bytes.length, size));
          }
          if (array instanceof short[] shorts) {
            ByteBuffer.wrap(bytes).asShortBuffer().get(shorts);
          } else {
            System.arraycopy(bytes, 0, array, 0, size);
          }
        });
  }

  private void add(String name, @Nullable Object value) {
    if (value instanceof byte[] || value instanceof short[]) {
      arrays.put(name, value);
    } else if (value instanceof Pin pin) {
      arrays.put(name, pin.cells);
    } else if (value instanceof Object[] elements) {
      for (int i = 0; i < elements.length; i++) {
        if (elements[i] != null) { // A page that is not claimed yet.
          add(name + "[" + i + "]", elements[i]);
        }
      }
    } else {
      throw new BrokenRule(CLASS_NAME + "." + name + " is of a type that cannot be saved.");
    }
  }

  private static byte[] bytesOf(Object array) {
    if (array instanceof short[] shorts) {
      ByteBuffer bytes = ByteBuffer.allocate(shorts.length * Short.BYTES);
      bytes.asShortBuffer().put(shorts);
      return bytes.array();
    }
    return ((byte[]) array).clone();
  }

  private static @Nullable Object find(Applet applet) {
    return Fields.reachableFrom(List.of(applet)).stream()
        .filter(object -> object.getClass().getSimpleName().equals(CLASS_NAME))
        .findAny()
        .orElse(null);
  }
}
