package org.veilcard.ticketing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.veilcard.credentials.SafeFiles;

/** The pilot's files and messages: versioned JSON, written whole or not at all. */
public final class PilotFiles {
  private static final int FORMAT = 1;
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .build();

  private PilotFiles() {}

  /** A record as a JSON object, with the format's version in front. */
  public static byte[] encode(Record value) {
    ObjectNode object = JSON.createObjectNode().put("format", FORMAT);
    object.setAll(JSON.<ObjectNode>valueToTree(value));
    return (object.toPrettyString() + "\n").getBytes(UTF_8);
  }

  /** Undoes {@link #encode}; messages call the bytes {@code source}. */
  public static <T extends Record> T decode(String source, byte[] json, Class<T> type) {
    return decode(source, json, type, Map.of());
  }

  /** As {@link #decode(String, byte[], Class)}, with values for fields that older files lack. */
  public static <T extends Record> T decode(
      String source, byte[] json, Class<T> type, Map<String, ?> defaults) {
    try {
      JsonNode tree = JSON.readTree(json);
      int format = tree.path("format").asInt();
      if (format > FORMAT) {
        throw new PilotException(source + " has format " + format + ". Use a newer Veilcard.");
      }
      if (format != FORMAT) {
        throw new PilotException(source + " is damaged: it names no format.");
      }
      ObjectNode fields = JSON.<ObjectNode>valueToTree(defaults).setAll((ObjectNode) tree);
      return JSON.treeToValue(fields.without("format"), type);
    } catch (IOException e) {
      String cause = e instanceof JacksonException j ? j.getOriginalMessage() : e.toString();
      throw new PilotException(source + " is damaged: " + cause.lines().findFirst().orElse(""), e);
    }
  }

  public static <T extends Record> T read(Path file, Class<T> type) {
    return decode(file.toString(), read(file), type);
  }

  public static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw failure("read", file, e);
    }
  }

  public static void write(Path file, Record value) {
    write(file, encode(value));
  }

  /** Replaces a file with one that only its owner can read. */
  public static void write(Path file, byte[] content) {
    SafeFiles.replacePrivate(file, content);
  }

  /** Makes a folder that only its owner can enter, where the file system has such rights. */
  public static Path createFolder(Path folder) {
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
          Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        }
      }
      return folder;
    } catch (IOException e) {
      throw failure("create", folder, e);
    }
  }

  public static List<Path> list(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException e) {
      throw failure("list", folder, e);
    }
  }

  /** Copies a file, or a folder with all that is in it. */
  public static void copy(Path from, Path to) {
    if (Files.isDirectory(from)) {
      createFolder(to);
      list(from).forEach(entry -> copy(entry, to.resolve(from.relativize(entry))));
    } else {
      write(to, read(from));
    }
  }

  /** Deletes a file, or a folder with all that is in it. */
  public static void delete(Path path) {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      list(path).forEach(PilotFiles::delete);
    }
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw failure("delete", path, e);
    }
  }

  private static PilotException failure(String verb, Path path, IOException e) {
    String cause = SafeFiles.reason(e);
    return new PilotException("Cannot " + verb + " " + path + ": " + cause + ".", e);
  }
}
