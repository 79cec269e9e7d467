package org.veilcard.simulator.internal.javacard;

import java.lang.reflect.Field;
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
