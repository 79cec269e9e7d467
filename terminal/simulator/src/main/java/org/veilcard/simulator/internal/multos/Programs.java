package org.veilcard.simulator.internal.multos;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Profile;

/** Finds the compiled card for a specification, and builds it if this is its first use. */
public final class Programs {
  private static final Map<List<String>, Path> BUILT = new HashMap<>();
  private static @Nullable BuildCache cache;

  private Programs() {}

  /** Whether the card is built by plain gcc 12 for x86-64, for which block counts are bounded. */
  public static boolean builtByReferenceCompiler() throws IOException {
    Compiler compiler = cache().compiler();
    return compiler.command().size() == 1
        && compiler.version().matches("(?s)[^\\n]*\\) 12\\.\\d.*Free Software Foundation.*")
        && List.of("amd64", "x86_64").contains(System.getProperty("os.arch"));
  }

  static synchronized Path of(CardSpec spec) throws IOException {
    List<String> defines = new ArrayList<>();
    if (spec.profile() != Profile.FULL) {
      defines.add("-DVEILCARD_PROFILE_" + spec.profile().name());
    }
    if (spec.unprotected()) {
      defines.add("-DVEILCARD_UNPROTECTED");
    }
    if (spec.poolPages() > 0) {
      defines.add("-DVEILCARD_POOL_PAGES=" + spec.poolPages());
    }
    String prebuilt = System.getProperty("veilcard.multos.program");
    if (prebuilt != null && defines.isEmpty()) {
      return Path.of(prebuilt).toAbsolutePath();
    }
    Path program = BUILT.get(defines);
    if (program == null || !Files.exists(program)) {
      program = cache().program(Sources.bundled(), defines);
      BUILT.put(defines, program);
    }
    return program;
  }

  /** The stand-in with the calibration application in place of Veilcard. */
  static synchronized Path calibration() throws IOException {
    Sources sources = Sources.bundled();
    sources.files().keySet().removeAll(sources.units("src"));
    sources
        .files()
        .put(
            "src/calibration.c",
            Objects.requireNonNull(sources.files().get("calibration/calibration.c")));
    return cache().program(sources, List.of());
  }

  static synchronized BuildCache cache() throws IOException {
    if (cache == null) {
      cache = BuildCache.forUser(Compiler.find());
    }
    return cache;
  }
}
