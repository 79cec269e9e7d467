package org.veilcard.simulator.subset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.LogManager;
import javacard.framework.Applet;
import javax.tools.ToolProvider;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the applet convertible where there is no converter. */
class SubsetTest {
  private record Sample(String packageName, String verdict, String body) {}

  private static final List<Sample> SAMPLES = new ArrayList<>();

  @TempDir static Path folder;

  /**
   * Each sample gets a package of its own, since the converter stops at a package's first fault.
   */
  @BeforeAll
  static void compileSamples() throws Exception {
    List<String> arguments =
        new ArrayList<>(List.of("-g", "-proc:none", "--release", "8", "-d", folder.toString()));
    arguments.addAll(List.of("-cp", locationOf(Applet.class).toString()));
    try (InputStream in = SubsetTest.class.getResourceAsStream("samples.txt")) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (!line.startsWith("#")) {
          String[] parts = line.split(" +", 2);
          String name = "p" + SAMPLES.size();
          SAMPLES.add(new Sample(name, parts[0], parts[1]));
          String source =
              "package %s; class S { static short f(short a, short b, short c, byte x, byte[] d) { %s } }"
                  .formatted(name, parts[1]);
          arguments.add(Files.writeString(folder.resolve(name + ".java"), source).toString());
        }
      }
    }
    String[] command = arguments.toArray(String[]::new);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, command)).isZero();
  }

  @Test
  void theAppletUsesOnlyWhatJavaCardHas() throws Exception {
    Path classes = locationOf(Class.forName("org.veilcard.applet.VeilcardApplet"));
    if (Files.isDirectory(classes)) {
      assertThat(SubsetCheck.run(classes.resolve("org/veilcard/applet"))).isEmpty();
      return;
    }
    try (FileSystem jar = FileSystems.newFileSystem(classes)) {
      assertThat(SubsetCheck.run(jar.getPath("org/veilcard/applet"))).isEmpty();
    }
  }

  @Test
  void theCheckGivesEachSampleItsVerdict() throws Exception {
    SoftAssertions softly = new SoftAssertions();
    for (Sample sample : SAMPLES) {
      var findings = SubsetCheck.run(folder.resolve(sample.packageName));
      softly
          .assertThat(findings.isEmpty())
          .as("%s %s", sample, findings)
          .isEqualTo(sample.verdict.equals("ok"));
    }
    softly.assertAll();
  }

  @Test
  @Tag("exhaustive")
  void oraclesConverterGivesTheSameVerdicts() throws Exception {
    String kit = System.getenv("JC_HOME");
    assumeTrue(kit != null, "JC_HOME does not name Oracle's kit, which may not be redistributed.");
    SoftAssertions softly = new SoftAssertions();
    for (Sample sample : SAMPLES) {
      String log = convert(Path.of(kit, "lib"), sample.packageName);
      softly
          .assertThat(
              Files.exists(
                  folder.resolve("out/%1$s/javacard/%1$s.cap".formatted(sample.packageName))))
          .as("%s %s", sample, log)
          .isEqualTo(!sample.verdict.equals("bad"));
    }
    softly.assertAll();
  }

  /** The converter counts errors in static fields, so each run needs a class loader of its own. */
  private static String convert(Path lib, String packageName) throws Exception {
    List<URL> jars = new ArrayList<>();
    try (var files = Files.newDirectoryStream(lib, "{tools,json,commons-cli*}.jar")) {
      for (Path jar : files) {
        jars.add(jar.toUri().toURL());
      }
    }
    String[] arguments = {
      "-classdir",
      folder.toString(),
      "-d",
      folder.resolve("out").toString(),
      "-target",
      "3.0.5",
      "-out",
      "CAP",
      packageName,
      "0xF0:0:0:0:1",
      "1.0"
    };
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    PrintStream out = System.out;
    PrintStream err = System.err;
    try (var loader =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      System.setOut(new PrintStream(log, true, UTF_8));
      System.setErr(System.out);
      LogManager.getLogManager().reset();
      loader
          .loadClass("com.sun.javacard.converter.Main")
          .getMethod("main", String[].class)
          .invoke(null, (Object) arguments);
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
    return log.toString(UTF_8);
  }

  private static Path locationOf(Class<?> type) {
    URL location = type.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(URI.create(location.toString()));
  }
}
