package org.veilcard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.Keyboard;
import org.veilcard.cli.common.PinPrompts;
import picocli.CommandLine;

/**
 * Runs commands in this process, as a user would. An argument {@code ~name} is a path in a folder.
 */
public final class Shell {
  private final Path folder;
  private final Map<String, String> environment =
      new HashMap<>(Map.of(PinPrompts.USER, "1234", PinPrompts.ADMIN, "87654321"));
  private final Deque<String> typed = new ArrayDeque<>();
  private CommandLine.IFactory factory = CommandLine.defaultFactory();

  /** What a command left behind. */
  public record Outcome(int status, String out, String err) {
    public Outcome succeeded() {
      assertThat(status).as(err).isZero();
      return this;
    }

    /** Checks the status, and that standard error ends in a message of at most two lines. */
    public Outcome failed(int expected, String words) {
      assertThat(status).as(err).isEqualTo(expected);
      assertThat(err).contains("veilcard: ").doesNotContain("Exception");
      String message = err.substring(err.indexOf("veilcard: "));
      assertThat(message).contains(words);
      assertThat(message.lines()).hasSizeLessThanOrEqualTo(2);
      return this;
    }

    /** Standard output, which must be one JSON value. */
    public JsonNode json() {
      try {
        return new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .readTree(out);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Starts with both PINs in the environment, and nobody at the keyboard. */
  public Shell(Path folder) {
    this.folder = folder;
  }

  public Shell set(String variable, String value) {
    environment.put(variable, value);
    return this;
  }

  public Shell unset(String... variables) {
    environment.keySet().removeAll(List.of(variables));
    return this;
  }

  /** Answers the next prompts with these lines. */
  public Shell type(String... lines) {
    typed.addAll(List.of(lines));
    return this;
  }

  /** Has this object stand for its command. */
  public Shell using(Object command) {
    factory =
        new CommandLine.IFactory() {
          @Override
          public <K> K create(Class<K> type) throws Exception {
            return type.isInstance(command)
                ? type.cast(command)
                : CommandLine.defaultFactory().create(type);
          }
        };
    return this;
  }

  /** Runs the space-separated words of {@code line}, followed by further whole arguments. */
  public Outcome run(String line, String... more) {
    String[] args =
        Stream.concat(
                Stream.of(line.split(" ", -1)).filter(word -> !word.isEmpty()), Stream.of(more))
            .map(arg -> arg.startsWith("~") ? folder.resolve(arg.substring(1)).toString() : arg)
            .toArray(String[]::new);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Keyboard keyboard =
        new Keyboard() {
          @Override
          public boolean attended() {
            return !typed.isEmpty();
          }

          @Override
          public String ask(String prompt, boolean secret) {
            return typed.remove();
          }
        };
    int status =
        Veilcard.run(
            new Io(new PrintWriter(out), new PrintWriter(err), environment, keyboard),
            factory,
            args);
    return new Outcome(status, out.toString(), err.toString());
  }

  /** As {@link #run}, for a command that must succeed. */
  public Outcome ok(String line, String... more) {
    return run(line, more).succeeded();
  }
}
