package org.veilcard.cli.common;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.temporal.Temporal;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.veilcard.card.Trace;
import org.veilcard.card.Transport;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/**
 * All that a command sees of its surroundings, with the options that every command takes. Results
 * go to standard output, and everything else to standard error.
 */
public final class Io {
  /** The name under which the root command holds this mixin. */
  public static final String MIXIN = "io";

  @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print one JSON value.")
  private boolean json;

  @Option(
      names = "--trace",
      scope = ScopeType.INHERIT,
      description = "Write each APDU to standard error, with PINs masked.")
  private boolean trace;

  @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Show stack traces.")
  private boolean debug;

  private final PrintWriter out;
  private final PrintWriter err;
  private final Map<String, String> environment;
  private final Keyboard keyboard;
  private boolean answered;

  public Io(PrintWriter out, PrintWriter err, Map<String, String> environment, Keyboard keyboard) {
    this.out = out;
    this.err = err;
    this.environment = Map.copyOf(environment);
    this.keyboard = keyboard;
  }

  public PrintWriter out() {
    return out;
  }

  public PrintWriter err() {
    return err;
  }

  public Map<String, String> environment() {
    return environment;
  }

  /** An environment variable, unless it is unset or blank. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).map(String::strip).filter(v -> !v.isEmpty());
  }

  public Keyboard keyboard() {
    return keyboard;
  }

  public PinPrompts pins() {
    return new PinPrompts(this);
  }

  public boolean json() {
    return json;
  }

  /** Prints the command's one result: maps, lists and records as JSON, or else the text. */
  public void result(Object value, String text) {
    answered = true;
    if (json) {
      out.println(toJson(value));
    } else {
      text.lines().forEach(out::println);
    }
    out.flush();
  }

  /** Prints a result of any length as it comes: lines of text, or one JSON array of them. */
  public void results(Iterator<String> lines, String whenNone) {
    if (!lines.hasNext()) {
      result(List.of(), whenNone);
      return;
    }
    answered = true;
    if (json) {
      try {
        new ObjectMapper()
            .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
            .writerWithDefaultPrettyPrinter()
            .writeValue(out, lines);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      out.println();
    } else {
      // Unlike println, this does not flush each line.
      lines.forEachRemaining(line -> out.print(line + System.lineSeparator()));
    }
    out.flush();
  }

  /** Prints text for people at once. With {@code --json} it goes to standard error. */
  public void print(String text) {
    PrintWriter stream = json ? err : out;
    stream.println(text);
    stream.flush();
  }

  /** Says what is going on. */
  public void note(String text) {
    err.println(text);
    err.flush();
  }

  public void warn(String text) {
    note("warning: " + text);
  }

  /** A progress bar, drawn only for a person who is not also reading a trace. */
  public ProgressBar progress(String label) {
    return new ProgressBar(err, label, !trace && keyboard.attended());
  }

  /** Goes on only if a person agrees; {@code flag} is the option that answers for a script. */
  public void confirm(String question, String flag) throws IOException {
    if (!agrees(question, flag)) {
      throw Failure.refused("Stopped at your request.");
    }
  }

  /** As {@link #confirm}, for a command that has something to do after a no. */
  public boolean agrees(String question, String flag) throws IOException {
    if (!keyboard.attended()) {
      throw Failure.usage(question + " There is no terminal to ask on: add " + flag + " to agree.");
    }
    String answer = keyboard.ask(question + " [y/N] ", false).strip().toLowerCase(Locale.ROOT);
    return answer.equals("y") || answer.equals("yes");
  }

  /** The transport, writing its APDUs to standard error if {@code --trace} was given. */
  public Transport traced(Transport transport) {
    return trace ? Trace.wrap(transport, this::note) : transport;
  }

  /** Reports a failure in at most two lines, and returns its exit status. */
  public int fail(Failure failure) {
    String message = Text.twoLines(String.valueOf(failure.getMessage()));
    if (json && !answered) {
      Map<String, Object> error = new LinkedHashMap<>();
      error.put("error", message);
      error.put("status", failure.status());
      result(error, "");
    }
    note("veilcard: " + message);
    if (debug) {
      failure.printStackTrace(err);
      err.flush();
    }
    return failure.status();
  }

  /** As {@link #fail}, when parsing may have stopped short of {@code --json}. */
  public int failToParse(Failure failure, String... args) {
    json = List.of(args).contains("--json");
    return fail(failure);
  }

  private static String toJson(Object value) {
    SimpleModule dates =
        new SimpleModule().addSerializer(Temporal.class, ToStringSerializer.instance);
    try {
      return new ObjectMapper()
          .registerModule(dates)
          .writerWithDefaultPrettyPrinter()
          .writeValueAsString(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
