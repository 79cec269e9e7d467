package org.veilcard.credentials.internal.revocation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.internal.SafeFiles;
import org.veilcard.credentials.internal.TextFiles;

/** The files of an issuer that change. They are in its folder, or in memory until it has one. */
final class Store {
  private static final String LOCK_FILE = "revocation.lock";
  private static final int MAX_BYTES = 24 * 1024 * 1024;

  /** A JVM may hold a file's lock only once, however many objects stand for the folder. */
  private static final Object THREADS = new Object();

  private final Map<String, String> memory = new ConcurrentHashMap<>();
  private volatile @Nullable Path folder;

  Store(@Nullable Path folder) {
    this.folder = folder == null ? null : folder.toAbsolutePath();
  }

  /** Parses a file; one that is still in memory and was never written has the initial text. */
  <T> T read(String name, Supplier<String> initial, Function<String, T> parser) {
    Path home = folder;
    return home == null
        ? parser.apply(memory.computeIfAbsent(name, unused -> initial.get()))
        : TextFiles.parse(home.resolve(name), MAX_BYTES, parser);
  }

  /** Replaces a file, whole or not at all. Call it inside {@link #locked}. */
  void write(String name, String text, BiConsumer<Path, byte[]> writer) {
    Path home = folder;
    if (home == null) {
      memory.put(name, text);
    } else {
      writer.accept(home.resolve(name), text.getBytes(UTF_8));
    }
  }

  /** Makes a folder that has copies of the files their home, unless they have one. */
  void settleIn(Path copy) {
    if (folder == null) {
      folder = copy.toAbsolutePath();
    }
  }

  /** Runs a change while no other thread or process runs one. */
  <T> T locked(Supplier<T> change) {
    synchronized (THREADS) {
      Path home = folder;
      if (home == null) {
        return change.get();
      }
      Path file = home.resolve(LOCK_FILE);
      try (FileChannel channel = FileChannel.open(file, CREATE, WRITE)) {
        channel.lock();
        return change.get();
      } catch (IOException e) {
        throw new BadInputException("Cannot lock " + file + ": " + SafeFiles.reason(e), e);
      }
    }
  }
}
