package org.veilcard.simulator.internal.javacard;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reflection on the applet's objects, whose classes this module loads and so may open. */
final class Fields {
  private Fields() {}

  /** The field of that name in a class or the nearest superclass. */
  static Field find(Class<?> owner, String name) {
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          return field;
        }
      }
    }
    throw new NoSuchFieldError(name);
  }

  /** The instance fields that the applet's own classes declare for an object. */
  static List<Field> of(Object object) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> type = object.getClass();
        type != null && type.getClassLoader() instanceof AppletLoader;
        type = type.getSuperclass()) {
      Arrays.stream(type.getDeclaredFields())
          .filter(field -> !Modifier.isStatic(field.getModifiers()))
          .forEach(fields::add);
    }
    return fields;
  }

  /** The roots, and every object that fields and arrays lead to from them. */
  static Set<Object> reachableFrom(Collection<?> roots) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.addAll(roots);
    Queue<Object> queue = new ArrayDeque<>(roots);
    while (!queue.isEmpty()) {
      referencesOf(queue.remove()).filter(Objects::nonNull).filter(seen::add).forEach(queue::add);
    }
    return seen;
  }

  private static Stream<@Nullable Object> referencesOf(Object object) {
    if (object instanceof Object[] elements) {
      return Arrays.stream(elements);
    }
    if (object instanceof Pin pin) {
      return Stream.of(pin.cells, pin.validated);
    }
    return of(object).stream().map(field -> get(field, object));
  }

  static @Nullable Object get(Field field, Object object) {
    try {
      field.setAccessible(true);
      return field.get(object);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field.toString(), e);
    }
  }

  static void set(Field field, Object object, @Nullable Object value) {
    try {
      field.setAccessible(true);
      field.set(object, value);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field.toString(), e);
    }
  }
}
