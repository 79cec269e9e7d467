package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The files of one issuer, by name. They are in its folder, or in memory if the issuer was just
 * generated or arrived as bytes. Thread-safe.
 */
public final class IssuerFiles {
  private static final String LOCK_FILE = "revocation.lock";

  /** A JVM may hold a file's lock only once, however many objects stand for the folder. */
  private static final Object THREADS = new Object();

  private final Map<String, String> memory;
  private volatile @Nullable Path folder;

  /** Whether the thread inside {@link #THREADS} has the file's lock already. */
  private boolean held;

  private IssuerFiles(Map<String, String> texts, @Nullable Path folder) {
    this.memory = new ConcurrentHashMap<>(texts);
    this.folder = folder;
  }

  /** The files in a folder. */
  public static IssuerFiles in(Path folder) {
    return new IssuerFiles(Map.of(), folder);
  }

  /** Files in memory, which start with these texts. */
  public static IssuerFiles of(Map<String, String> texts) {
    return new IssuerFiles(texts, null);
  }

  Optional<Path> folder() {
    return Optional.ofNullable(folder);
  }

  /** Tells whether there is such a file. */
  public boolean has(String name) {
    Path home = folder;
    return home == null ? memory.containsKey(name) : Files.exists(home.resolve(name));
  }

  /** Tells whether {@link #write} can be expected to work. */
  public boolean isWritable() {
    return folder().map(Files::isWritable).orElse(true);
  }

  /** Reads and parses a file, and puts its name before any complaint of the parser. */
  public <T> T read(String name, int maxBytes, Function<String, T> parser) {
    Path home = folder;
    if (home != null) {
      return TextFiles.parse(home.resolve(name), maxBytes, parser);
    }
    String text = memory.get(name);
    try {
      if (text == null || text.length() > maxBytes) {
        throw new BadInputException("It is missing, or larger than " + maxBytes + " bytes");
      }
      return parser.apply(text);
    } catch (BadInputException e) {
      throw new BadInputException("Cannot use the issuer's " + name + ". " + e.getMessage(), e);
    }
  }

  /** Replaces a file, whole or not at all. Call it inside {@link #locked}. */
  public void write(String name, String text, BiConsumer<Path, byte[]> writer) {
    Path home = folder;
    if (home == null) {
      memory.put(name, text);
    } else {
      writer.accept(home.resolve(name), text.getBytes(UTF_8));
    }
  }

  /** Makes a folder that has copies of the files their home, unless they have one. */
  public void settleIn(Path copy) {
    if (folder == null) {
      folder = copy;
    }
  }

  /** Runs a change while no other thread or process runs one. */
  public <T> T locked(Supplier<T> change) {
    synchronized (THREADS) {
      Path home = folder;
      if (home == null || held) {
        return change.get();
      }
      Path file = home.resolve(LOCK_FILE);
      try (FileChannel channel = FileChannel.open(file, CREATE, WRITE)) {
        channel.lock();
        held = true;
        return change.get();
      } catch (IOException e) {
        throw new BadInputException("Cannot lock " + file + ": " + SafeFiles.reason(e), e);
      } finally {
        held = false;
      }
    }
  }

  @Override
  public String toString() {
    return Objects.toString(folder, "the issuer's bytes");
  }
}
