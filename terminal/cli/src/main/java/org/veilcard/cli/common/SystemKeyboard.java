package org.veilcard.cli.common;

import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.Charset;
import java.util.Objects;

/**
 * Reads from the terminal. Java offers no console once standard output is piped, as it often is
 * with {@code --json}; {@code stty} then stands in where it exists.
 */
final class SystemKeyboard implements Keyboard {
  @Override
  @SuppressWarnings("SystemConsoleNull")
  public boolean attended() {
    return System.console() != null || stty("-g");
  }

  @Override
  @SuppressWarnings("SystemConsoleNull")
  public String ask(String prompt, boolean secret) throws IOException {
    Console console = System.console();
    if (console == null) {
      return secret ? askWithoutEcho(prompt) : askPlainly(prompt);
    }
    if (!secret) {
      return Objects.requireNonNullElse(console.readLine("%s", prompt), "");
    }
    return new String(Objects.requireNonNullElse(console.readPassword("%s", prompt), new char[0]));
  }

  private static String askWithoutEcho(String prompt) throws IOException {
    Thread restore = new Thread(() -> stty("echo"));
    Runtime.getRuntime().addShutdownHook(restore);
    stty("-echo");
    try {
      return askPlainly(prompt);
    } finally {
      stty("echo");
      Runtime.getRuntime().removeShutdownHook(restore);
      System.err.println();
    }
  }

  private static String askPlainly(String prompt) throws IOException {
    System.err.print(prompt);
    System.err.flush();
    // A terminal hands over one line for each read, so this buffer swallows no later answer.
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, Charset.defaultCharset()));
    return Objects.requireNonNullElse(in.readLine(), "");
  }

  /** Fails unless standard input is a terminal. */
  private static boolean stty(String setting) {
    try {
      Process process =
          new ProcessBuilder("stty", setting)
              .redirectInput(Redirect.INHERIT)
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.DISCARD)
              .start();
      return process.onExit().join().exitValue() == 0;
    } catch (IOException absent) {
      return false;
    }
  }
}
