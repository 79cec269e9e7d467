package org.veilcard.simulator.internal.multos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.crypto.digests.SHA256Digest;

/**
 * Compiled stand-ins, each named by a hash of all that went into it. A program appears there by an
 * atomic rename, so processes that race to build it do no harm.
 */
record BuildCache(Path folder, Compiler compiler) {
  /** Raise it when the compiler's steps change. */
  private static final int RECIPE = 1;

  /** The user's cache folder or, if that cannot be written, one that lasts for this run. */
  static BuildCache forUser(Compiler compiler) throws IOException {
    Path folder = userCaches().resolve("veilcard").toAbsolutePath();
    if ((folder.toFile().mkdirs() || Files.isDirectory(folder)) && Files.isWritable(folder)) {
      return new BuildCache(folder, compiler);
    }
    Path temporary = Files.createTempDirectory("veilcard");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> deleteTree(temporary)));
    return new BuildCache(temporary, compiler);
  }

  private static Path userCaches() {
    for (String variable : List.of("XDG_CACHE_HOME", "LOCALAPPDATA")) {
      String value = System.getenv(variable);
      if (value != null && !value.isBlank()) {
        return Path.of(value);
      }
    }
    Path home = Path.of(System.getProperty("user.home"));
    if (!home.isAbsolute()) {
      home = Path.of(System.getenv().getOrDefault("HOME", "/"));
    }
    return home.resolve(
        System.getProperty("os.name").startsWith("Mac") ? "Library/Caches" : ".cache");
  }

  Path program(Sources sources, List<String> defines) throws IOException {
    Path program = folder.resolve("multos-" + fingerprint(sources, defines) + ".exe");
    if (Files.isExecutable(program)) {
      return program;
    }
    Files.createDirectories(folder);
    Path workshop = Files.createTempDirectory(folder, "build");
    try {
      Files.move(compiler.build(sources, defines, workshop), program, ATOMIC_MOVE);
    } catch (IOException e) {
      // Windows cannot replace a program that the winner of a race is running.
      if (!Files.isExecutable(program)) {
        throw e;
      }
    } finally {
      deleteTree(workshop);
    }
    return program;
  }

  private String fingerprint(Sources sources, List<String> defines) {
    String host = System.getProperty("os.name") + System.getProperty("os.arch");
    byte[] inputs = List.of(RECIPE, host, compiler, defines, sources).toString().getBytes(UTF_8);
    SHA256Digest sha256 = new SHA256Digest();
    byte[] digest = new byte[sha256.getDigestSize()];
    sha256.update(inputs, 0, inputs.length);
    sha256.doFinal(digest, 0);
    return HexFormat.of().formatHex(digest, 0, 16);
  }

  private static void deleteTree(Path root) {
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    } catch (IOException e) {
      // Leftovers in a cache are no reason to refuse a card that was built.
    }
  }
}
