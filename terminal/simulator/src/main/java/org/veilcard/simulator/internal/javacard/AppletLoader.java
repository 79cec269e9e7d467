package org.veilcard.simulator.internal.javacard;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javacard.framework.Applet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * Loads an applet's package with its classes instrumented. That happens once in a JVM: an applet
 * has no mutable statics, so all cards can share its classes.
 */
final class AppletLoader extends ClassLoader {
  private static final Map<String, AppletLoader> BY_PACKAGE = new ConcurrentHashMap<>();

  private final String prefix;
  private final Map<String, ClassNode> outlines = new HashMap<>();

  private AppletLoader(String prefix) {
    super(AppletLoader.class.getClassLoader());
    this.prefix = prefix;
  }

  static Class<? extends Applet> load(String className) throws ClassNotFoundException {
    String prefix = className.substring(0, className.lastIndexOf('.') + 1);
    return BY_PACKAGE
        .computeIfAbsent(prefix, AppletLoader::new)
        .loadClass(className)
        .asSubclass(Applet.class);
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.startsWith(prefix)) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    try {
      byte[] code = Instrumenter.instrument(read(name.replace('.', '/')), this::declares);
      return defineClass(name, code, 0, code.length);
    } catch (UncheckedIOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  /** Whether a method, called on a class, is the applet's own rather than the API's. */
  private boolean declares(String owner, String signature) {
    if (!owner.replace('/', '.').startsWith(prefix)) {
      return false;
    }
    ClassNode type = outlines.computeIfAbsent(owner, this::read);
    return type.methods.stream().anyMatch(method -> signature.equals(method.name + method.desc))
        || declares(type.superName, signature)
        || type.interfaces.stream().anyMatch(parent -> declares(parent, signature));
  }

  private ClassNode read(String internalName) {
    try (InputStream in = getResourceAsStream(internalName + ".class")) {
      ClassNode type = new ClassNode();
      new ClassReader(in).accept(type, 0);
      return type;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
