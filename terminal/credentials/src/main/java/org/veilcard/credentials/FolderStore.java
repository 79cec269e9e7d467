package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.veilcard.credentials.spi.VerifierStore;

/**
 * A verifiers' store in a folder, which survives restarts and which processes on one machine can
 * share. Each value is a file, so the file system's atomic link and rename decide every race.
 */
public final class FolderStore implements VerifierStore {
  private static final Pattern KEY = Pattern.compile("[a-z0-9-]{1,80}");
  private static final Duration SWEEP_INTERVAL = Duration.ofMinutes(1);

  private final Path lasting;

  /** Holds the values that end. Each file's time of modification is set to its end. */
  private final Path expiring;

  private volatile Instant nextSweep = Instant.MIN;

  /** Uses a folder, which is made when the first value is added. */
  public FolderStore(Path folder) {
    lasting = folder;
    expiring = folder.resolve("expiring");
  }

  @Override
  public Optional<String> putIfAbsent(String key, String value, Instant until) {
    try {
      return put(key, value, until);
    } catch (IOException e) {
      throw new BadInputException(
          "Cannot write the verifier's store "
              + lasting
              + ": "
              + SafeFiles.reason(e)
              + ". Give it a folder that it can write",
          e);
    }
  }

  private Optional<String> put(String key, String value, Instant until) throws IOException {
    boolean ends = !until.equals(Instant.MAX);
    Path file = Files.createDirectories(ends ? expiring : lasting).resolve(checked(key));
    if (!SafeFiles.createIfAbsent(file, value.getBytes(UTF_8))) {
      return Optional.of(Files.readString(file));
    }
    if (ends) {
      Files.setLastModifiedTime(file, FileTime.from(until));
      sweep();
    }
    return Optional.empty();
  }

  @Override
  public Optional<String> take(String key) throws IOException {
    for (Path folder : List.of(expiring, lasting)) {
      Path taken = folder.resolve(".taken-" + UUID.randomUUID());
      try {
        Files.move(folder.resolve(checked(key)), taken, ATOMIC_MOVE);
      } catch (NoSuchFileException absent) {
        continue;
      }
      SafeFiles.syncParent(taken);
      String value = Files.readString(taken);
      Files.delete(taken);
      return Optional.of(value);
    }
    return Optional.empty();
  }

  /** Deletes what ended a while ago. The margin spares a file whose end is not yet set. */
  private void sweep() throws IOException {
    Instant now = Instant.now();
    if (now.isBefore(nextSweep)) {
      return;
    }
    nextSweep = now.plus(SWEEP_INTERVAL);
    long limit = now.minus(SWEEP_INTERVAL).toEpochMilli();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(expiring)) {
      for (Path file : files) {
        // File's method gives 0 for one that another process has just taken, where Files' throws.
        if (file.toFile().lastModified() < limit) {
          Files.deleteIfExists(file);
        }
      }
    }
  }

  private static String checked(String key) {
    if (!KEY.matcher(key).matches()) {
      throw new IllegalArgumentException(Choices.quote(key) + " is not a key");
    }
    return key;
  }
}
