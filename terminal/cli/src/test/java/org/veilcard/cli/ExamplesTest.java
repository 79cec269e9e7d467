package org.veilcard.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The documents' commands run as written, but under small demo keys, which need no search. */
class ExamplesTest {
  private static final Path ROOT = Path.of(System.getProperty("veilcard.root"));
  private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

  @TempDir Path folder;
  private final Set<String> made = new HashSet<>();

  @Test
  void theManualOfProofsPrintsWhatItShows() throws IOException {
    String session = blocks("docs/proofs.md", "console");
    List<String> steps = List.of(session.split("(?m)^\\$ ", -1));
    assertThat(steps).hasSizeGreaterThan(20);

    for (String step : steps.subList(1, steps.size())) {
      String command = step.substring(0, step.indexOf('\n'));
      String output = step.substring(command.length() + 1);
      if (command.startsWith("cat ")) {
        Files.writeString(folder.resolve(command.substring("cat ".length())), output);
      } else if (!command.startsWith("export ")) {
        check(command, output);
      }
    }
  }

  @Test
  void theReadmeShowsAndProves() throws IOException {
    List<String> commands =
        blocks("README.md", "sh").lines().filter(line -> !line.contains(" bench ")).toList();

    assertThat(commands).isNotEmpty().allSatisfy(command -> check(command, ""));
  }

  /** An error in the output means a refusal, and {@code …} stands for the rest of a line. */
  private void check(String command, String output) {
    Shell.Outcome outcome = new Shell(folder).run("", arguments(command));

    assertThat(outcome.status())
        .as("%s%n%s", command, outcome.err())
        .isEqualTo(output.startsWith("veilcard: ") ? 1 : 0);
    List<String> printed = (outcome.out() + outcome.err()).lines().toList();
    for (String line : output.lines().toList()) {
      assertThat(printed)
          .as("%s%n%s", command, line)
          .anyMatch(
              each ->
                  line.endsWith("…") ? each.startsWith(line.replace("…", "")) : each.equals(line));
    }
  }

  private String[] arguments(String command) {
    List<String> words = new ArrayList<>();
    for (Matcher word = WORD.matcher(command); word.find(); ) {
      words.add(word.group(1) != null ? word.group(1) : word.group(2));
    }
    assertThat(words.remove(0)).isEqualTo("veilcard");
    if (words.get(1).equals("new")) {
      made.add(words.get(2));
    } else if (words.get(1).equals("publish")) {
      made.add(words.get(3));
    }
    if (command.contains(" issuer new ")) {
      words.add("--demo-key");
      words.addAll(words.contains("--scheme") ? List.of() : List.of("--scheme", "idemix-1024"));
    }
    return words.stream()
        .map(word -> made.contains(word) || word.endsWith(".json") ? "~" + word : word)
        .toArray(String[]::new);
  }

  private static String blocks(String document, String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\\R(.*?)```")
        .matcher(Files.readString(ROOT.resolve(document)))
        .results()
        .map(block -> block.group(1))
        .collect(joining());
  }
}
