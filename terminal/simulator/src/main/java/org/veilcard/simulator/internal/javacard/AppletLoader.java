package org.veilcard.simulator.internal.javacard;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javacard.framework.Applet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/**
 * Loads an applet's package with its classes instrumented. That happens once in a JVM: an applet
 * has no mutable statics, so all cards can share its classes.
 */
final class AppletLoader extends ClassLoader {
  private record Origin(ClassLoader source, String prefix) {}

  private static final Map<Origin, AppletLoader> BY_PACKAGE = new ConcurrentHashMap<>();

  private final ClassLoader source;
  private final String prefix;
  private final Map<String, ClassNode> outlines = new HashMap<>();

  private AppletLoader(Origin origin) {
    super(AppletLoader.class.getClassLoader());
    source = origin.source;
    prefix = origin.prefix;
  }

  /** The loader for the package of a class, whose class files are resources of the source. */
  static AppletLoader of(ClassLoader source, String className) {
    String prefix = className.substring(0, className.lastIndexOf('.') + 1);
    return BY_PACKAGE.computeIfAbsent(new Origin(source, prefix), AppletLoader::new);
  }

  Class<? extends Applet> applet(String className) throws IOException {
    try {
      return loadClass(className).asSubclass(Applet.class);
    } catch (ClassNotFoundException e) {
      throw new IOException("The applet " + className + " is not on the class path.", e);
    }
  }

  /** The package's applet that does nothing, and that is installed first. */
  Optional<Class<? extends Applet>> emptyApplet() throws IOException {
    String name = prefix + "EmptyApplet";
    return source.getResource(name.replace('.', '/') + ".class") == null
        ? Optional.empty()
        : Optional.of(applet(name));
  }

  /** A class of the package with all the others that its code leads to, as they were compiled. */
  synchronized List<ClassNode> closureOf(String className) {
    Set<String> names = new LinkedHashSet<>(List.of(className.replace('.', '/')));
    Queue<String> queue = new ArrayDeque<>(names);
    Remapper collector =
        new Remapper() {
          @Override
          public String map(String name) {
            if (name.replace('/', '.').startsWith(prefix) && names.add(name)) {
              queue.add(name);
            }
            return name;
          }
        };
    while (!queue.isEmpty()) {
      outline(queue.remove()).accept(new ClassRemapper(new ClassNode(), collector));
    }
    return names.stream().map(this::outline).toList();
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
    ClassNode type = outline(owner);
    return type.methods.stream().anyMatch(method -> signature.equals(method.name + method.desc))
        || declares(type.superName, signature)
        || type.interfaces.stream().anyMatch(parent -> declares(parent, signature));
  }

  private ClassNode outline(String internalName) {
    return outlines.computeIfAbsent(internalName, this::read);
  }

  private ClassNode read(String internalName) {
    try (InputStream in = source.getResourceAsStream(internalName + ".class")) {
      ClassNode type = new ClassNode();
      new ClassReader(in).accept(type, 0);
      return type;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
