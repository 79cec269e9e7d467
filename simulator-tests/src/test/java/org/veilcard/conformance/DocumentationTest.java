package org.veilcard.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The documents' example runs, and their list of the public API is complete. */
class DocumentationTest {
  private static final Path ROOT = Path.of(System.getProperty("veilcard.root"));
  private static final Pattern JAVA_BLOCK = Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL);
  private static final Pattern PROMISED_OUTPUT = Pattern.compile("println\\(.*; // (.*)");

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/library.md"})
  void theExamplePrintsWhatItsCommentSays(String document, @TempDir Path folder) throws Exception {
    String source = firstGroup(JAVA_BLOCK, Files.readString(ROOT.resolve(document)));
    Path file = Files.writeString(folder.resolve("Example.java"), source);
    String classPath = System.getProperty("java.class.path");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classPath, file.toString()))
        .isZero();

    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Process example =
        new ProcessBuilder(
                java.toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                folder + File.pathSeparator + classPath,
                "Example")
            .redirectErrorStream(true)
            .start();
    assertThat(new String(example.getInputStream().readAllBytes(), UTF_8).strip())
        .isEqualTo(firstGroup(PROMISED_OUTPUT, source));
    assertThat(example.waitFor()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"credentials", "card", "simulator"})
  void everyPublicClassIsNamed(String module) throws IOException {
    List<String> names = new ArrayList<>();
    try (Stream<Path> files =
        Files.list(ROOT.resolve("terminal/" + module + "/src/main/java/org/veilcard/" + module))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (Files.readString(file).lines().anyMatch(line -> line.startsWith("public "))) {
          names.add("`" + file.getFileName().toString().replace(".java", "`"));
        }
      }
    }
    assertThat(Files.readString(ROOT.resolve("docs/library.md"))).contains(names);
  }

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/performance.md", "docs/choosing-a-scheme.md"})
  void noGeneratedBlockIsEmpty(String document) throws IOException {
    assertThat(Files.readString(ROOT.resolve(document))).doesNotContainPattern("-->\\s*<!-- end");
  }

  private static String firstGroup(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    assertThat(matcher.find()).as("a match of " + pattern).isTrue();
    return matcher.group(1);
  }
}
