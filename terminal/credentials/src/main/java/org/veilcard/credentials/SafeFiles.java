package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Writes that happen whole or not at all: data goes to a draft beside its target, reaches the disk,
 * and is then renamed. A private file is its owner's alone before its first byte is written. Every
 * failure is a {@link BadInputException} that names the path.
 */
public final class SafeFiles {
  private SafeFiles() {}

  /** Writes a new file that only its owner can read. Never overwrites. */
  public static void createPrivate(Path file, byte[] content) {
    publish(file, content, true, false);
  }

  /** Writes a new file with the usual permissions. Never overwrites. */
  public static void create(Path file, byte[] content) {
    publish(file, content, false, false);
  }

  /** As {@link #create}, but returns false if the name is taken. Of several callers, one wins. */
  static boolean createIfAbsent(Path file, byte[] content) throws IOException {
    Path draft = draftBeside(file);
    try {
      writeDraft(draft, content, false);
      linkNew(draft, file);
      syncParent(file);
      return true;
    } catch (FileAlreadyExistsException taken) {
      return false;
    } finally {
      discard(draft);
    }
  }

  /** Writes a file that only its owner can read, in place of any older one. */
  public static void replacePrivate(Path file, byte[] content) {
    publish(file, content, true, true);
  }

  /** Writes a file with the usual permissions, in place of any older one. */
  public static void replace(Path file, byte[] content) {
    publish(file, content, false, true);
  }

  /** Checks that {@link #createFolder} has a place to write, before slow work is done for it. */
  public static void requireVacant(Path folder) {
    try {
      if (Files.exists(folder, NOFOLLOW_LINKS) && !isEmptyFolder(folder)) {
        throw new FileAlreadyExistsException(folder.toString());
      }
      Path existing = folder.toAbsolutePath();
      while (!Files.exists(existing)) {
        existing = parentOf(existing);
      }
      if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
        throw new FileSystemException(null, null, existing + " is not a writable folder");
      }
    } catch (IOException e) {
      throw failure(folder, e);
    }
  }

  /** Makes a folder of text files, given by name. The folder must be absent or empty. */
  public static void createFolder(
      Path folder, Map<String, String> publicFiles, Map<String, String> privateFiles) {
    requireVacant(folder);
    // An existing folder may be a mount point or someone's working directory, so it is filled in
    // place; a new one appears with a single rename.
    boolean inPlace = Files.isDirectory(folder);
    Path target = inPlace ? folder : draftBeside(folder);
    List<Path> written = new ArrayList<>();
    try {
      Files.createDirectories(target.toAbsolutePath().normalize());
      for (Map<String, String> files : List.of(privateFiles, publicFiles)) {
        files.forEach(
            (name, text) -> {
              publish(
                  target.resolve(name),
                  text.getBytes(UTF_8),
                  privateFiles.containsKey(name),
                  false);
              written.add(target.resolve(name));
            });
      }
      if (!inPlace) {
        Files.move(target, folder);
        syncParent(folder);
      }
      written.clear();
    } catch (IOException e) {
      throw failure(folder, e);
    } finally {
      written.forEach(SafeFiles::discard);
      if (!inPlace) {
        discard(target);
      }
    }
  }

  /** Says in a few words why a file operation failed. */
  public static String reason(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (e instanceof AccessDeniedException) {
      return "permission denied";
    } else if (e instanceof FileAlreadyExistsException) {
      return "it already exists. Choose another name, or remove it first";
    } else if (e instanceof FileSystemException failure && failure.getReason() != null) {
      return failure.getReason();
    }
    return Objects.toString(e.getMessage(), e.getClass().getSimpleName());
  }

  private static void publish(Path file, byte[] content, boolean secret, boolean replace) {
    Path draft = draftBeside(file);
    try {
      writeDraft(draft, content, secret);
      if (replace) {
        Files.move(draft, file, ATOMIC_MOVE);
      } else {
        linkNew(draft, file);
      }
      syncParent(file);
    } catch (IOException e) {
      throw failure(file, e);
    } finally {
      discard(draft);
    }
  }

  /** A link fails if its name is taken, where a rename could replace what another just wrote. */
  private static void linkNew(Path draft, Path file) throws IOException {
    try {
      Files.createLink(file, draft);
    } catch (UnsupportedOperationException | FileSystemException e) {
      // FAT has no links. This move also refuses a name that is taken, though not atomically.
      Files.move(draft, file);
    }
  }

  private static void writeDraft(Path draft, byte[] content, boolean secret) throws IOException {
    boolean posix = isPosix(draft);
    FileAttribute<?>[] attributes =
        secret && posix
            ? new FileAttribute<?>[] {
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
            }
            : new FileAttribute<?>[0];
    try (FileChannel channel = FileChannel.open(draft, Set.of(CREATE_NEW, WRITE), attributes)) {
      if (secret && !posix) {
        restrictAclToOwner(draft);
      }
      ByteBuffer buffer = ByteBuffer.wrap(content);
      while (buffer.hasRemaining()) {
        channel.write(buffer);
      }
      channel.force(true);
    }
  }

  private static void restrictAclToOwner(Path file) throws IOException {
    AclFileAttributeView view = Files.getFileAttributeView(file, AclFileAttributeView.class);
    if (view == null) {
      throw new FileSystemException(null, null, "this file system cannot keep a file private");
    }
    view.setAcl(
        List.of(
            AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(view.getOwner())
                .setPermissions(EnumSet.allOf(AclEntryPermission.class))
                .build()));
  }

  /** Makes a rename durable. Windows cannot open a folder, and needs no such step. */
  static void syncParent(Path path) {
    try (FileChannel folder = FileChannel.open(parentOf(path), READ)) {
      folder.force(true);
    } catch (IOException ignored) {
      // The rename has happened, so reporting a failure would mislead the caller.
    }
  }

  private static void discard(Path draft) {
    try {
      Files.deleteIfExists(draft);
    } catch (IOException ignored) {
      // A leftover draft is as private as its target, and must not hide the first failure.
    }
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static boolean isEmptyFolder(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return false;
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries.findAny().isEmpty();
    }
  }

  private static Path draftBeside(Path path) {
    return parentOf(path).resolve(".veilcard-" + UUID.randomUUID() + ".tmp");
  }

  private static Path parentOf(Path path) {
    Path parent = path.toAbsolutePath().getParent();
    if (parent == null) {
      throw new BadInputException("Cannot write to " + path + ": name something inside it");
    }
    return parent;
  }

  private static BadInputException failure(Path path, IOException e) {
    return new BadInputException("Cannot write " + path + ": " + reason(e), e);
  }
}
