package org.veilcard.simulator;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A card file that this process holds locked.
 *
 * <p>Each save renames a new file over the old one, so the lock is on an empty file beside it. That
 * one stays: deleting it would let two processes lock different files of one name.
 */
final class CardFile implements Closeable {
  /** On POSIX, closing any descriptor of a file drops the lock, so a second open must not start. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path name;
  private final Path target;
  private final FileChannel lock;

  private CardFile(Path name, Path target) throws IOException {
    this.name = name;
    this.target = target;
    if (!HELD.add(target)) {
      throw inUse();
    }
    try {
      lock = acquire();
    } catch (IOException | RuntimeException e) {
      HELD.remove(target);
      throw e;
    }
  }

  /** Writes a file that does not exist yet. */
  static CardFile create(Path name, CardImage image) throws IOException {
    if (Files.exists(name, NOFOLLOW_LINKS)) {
      throw problem(name, "already exists. Choose another name, or delete it first.");
    }
    CardFile file;
    try {
      Path folder = name.toAbsolutePath().resolveSibling(".").toRealPath();
      file = new CardFile(name, folder.resolve(name.getFileName()));
    } catch (IOException e) {
      throw explain(name, "made", e);
    }
    try {
      file.write(image);
    } catch (IOException e) {
      file.close();
      throw explain(name, "made", e);
    }
    return file;
  }

  static CardFile open(Path name) throws IOException {
    try {
      Path target = name.toRealPath();
      if (!Files.isRegularFile(target) || Files.size(target) > CardImage.MAX_BYTES) {
        throw problem(name, "is not a card file. Check the name.");
      }
      return new CardFile(name, target);
    } catch (NoSuchFileException e) {
      throw problem(name, "does not exist. Check the name, or make a new card.");
    } catch (IOException e) {
      throw explain(name, "opened", e);
    }
  }

  CardImage read() throws CardFileException {
    try {
      return CardImage.decode(Files.readAllBytes(target));
    } catch (IllegalArgumentException e) {
      throw problem(name, String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw explain(name, "read", e);
    }
  }

  /** Replaces the file in one step, and returns when the new one is on the disk. */
  void save(CardImage image) throws CardFileException {
    try {
      write(image, ATOMIC_MOVE);
    } catch (IOException e) {
      throw explain(name, "saved", e);
    }
  }

  /** The refusal of a sound file whose sections the card's code does not have. */
  CardFileException misfit(IllegalArgumentException cause) {
    return problem(
        name,
        "does not fit this version of the card: %s. Open it with the version that made it."
            .formatted(cause.getMessage()));
  }

  @Override
  public void close() throws IOException {
    if (lock.isOpen()) {
      try {
        lock.close();
      } finally {
        HELD.remove(target);
      }
    }
  }

  private FileChannel acquire() throws IOException {
    FileChannel channel = FileChannel.open(beside(".lock"), CREATE, WRITE, NOFOLLOW_LINKS);
    try {
      if (channel.tryLock() == null) {
        throw inUse();
      }
      return channel;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  private void write(CardImage image, CopyOption... move) throws IOException {
    Path draft = beside(".new");
    Files.deleteIfExists(draft);
    try {
      createForOwner(draft);
      try (FileChannel out = FileChannel.open(draft, WRITE, NOFOLLOW_LINKS)) {
        ByteBuffer bytes = ByteBuffer.wrap(image.encode());
        while (bytes.hasRemaining()) {
          out.write(bytes);
        }
        out.force(true);
      }
      Files.move(draft, target, move);
    } finally {
      Files.deleteIfExists(draft);
    }
    if (isPosix(target)) {
      // Until the folder is on the disk too, a crash could bring back a spent showing.
      try (FileChannel folder = FileChannel.open(target.resolveSibling("."), READ)) {
        folder.force(true);
      }
    }
  }

  private static void createForOwner(Path file) throws IOException {
    if (isPosix(file)) {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      return;
    }
    Files.createFile(file);
    AclFileAttributeView acl = Files.getFileAttributeView(file, AclFileAttributeView.class);
    if (acl != null) {
      acl.setAcl(
          List.of(
              AclEntry.newBuilder()
                  .setType(AclEntryType.ALLOW)
                  .setPrincipal(acl.getOwner())
                  .setPermissions(AclEntryPermission.values())
                  .build()));
    }
  }

  private static boolean isPosix(Path file) {
    return Files.getFileAttributeView(file, PosixFileAttributeView.class) != null;
  }

  private Path beside(String suffix) {
    return target.resolveSibling("." + target.getFileName() + suffix);
  }

  private CardFileException inUse() {
    return problem(name, "is in use. Wait for the other program, or stop it.");
  }

  private static CardFileException explain(Path name, String verb, IOException cause) {
    if (cause instanceof CardFileException explained) {
      return explained;
    }
    String reason = cause.getMessage() + ".";
    if (cause instanceof AccessDeniedException) {
      reason = "permission denied. Check the rights on the file and its folder.";
    } else if (cause instanceof NoSuchFileException) {
      reason = "its folder does not exist.";
    }
    CardFileException problem = problem(name, "cannot be " + verb + ": " + reason);
    problem.initCause(cause);
    return problem;
  }

  private static CardFileException problem(Path name, String predicate) {
    return new CardFileException(name + " " + predicate);
  }
}
